"""An OpenAI-compatible server on loopback, which replies or misbehaves as a test tells it to.

A behaviour is a function of the request's handler. `server.on(task, *behaviours)` plays them in
turn for that task and then repeats the last. A task is the name of the request's schema or tool,
or "prose" when it has neither; "*" stands for any task that has no behaviours of its own.
"""

import json
import select
import socket
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

KEY = "sk-test-4f9a1c77e0b2"
PATIENCE = 30
_PIECE = 7


class Received(NamedTuple):
    task: str
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        return json.dumps(self.body, ensure_ascii=False)


class LlmServer(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.place = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.place}/v1"
        self.received = []
        self.hung_up = threading.Event()
        self.closing = threading.Event()
        self._scripts = {"*": [says({"questions": [], "lines": []})]}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def on(self, task, *behaviours):
        self._scripts[task] = list(behaviours)

    def asked(self, task):
        return [request for request in self.received if request.task == task]

    def next_behaviour(self, task):
        script = self._scripts.get(task) or self._scripts["*"]
        return script.pop(0) if len(script) > 1 else script[0]

    def handle_error(self, request, address):
        if isinstance(sys.exception(), ConnectionError):
            self.hung_up.set()
        else:
            super().handle_error(request, address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        task = self.body.get("response_format", {}).get("json_schema", {}).get("name", "prose")
        task = "tool" if "tools" in self.body else task
        headers = {name.lower(): value for name, value in self.headers.items()}
        behaviour = self.server.next_behaviour(task)
        self.server.received.append(Received(task, self.path, headers, self.body))
        self.close_connection = True
        behaviour(self)

    def begin(self, status=200, **headers):
        self.send_response(status)
        for name, value in ({"Content-Type": "text/event-stream"} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.send_header("Connection", "close")
        self.end_headers()

    def delta(self, finish_reason=None, **delta):
        choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
        event = f"data: {json.dumps({'choices': [choice]}, ensure_ascii=False)}\n\n"
        self.wfile.write(event.encode())

    def end(self, reason):
        self.delta(reason)
        self.wfile.write(b"data: [DONE]\n\n")

    def wait_for_hang_up(self, meanwhile=lambda: None):
        while not self.server.closing.is_set():
            if select.select([self.connection], [], [], 0.02)[0]:
                return self.server.hung_up.set()
            meanwhile()
        return None

    def log_message(self, *_):
        pass


def _pieces(said):
    text = said if isinstance(said, str) else json.dumps(said, ensure_ascii=False)
    return [text[start : start + _PIECE] for start in range(0, len(text), _PIECE)]


def says(said, finish="stop"):
    """Stream a text, or an object as JSON, a few characters at a time."""

    def behave(handler):
        handler.begin()
        for piece in _pieces(said):
            handler.delta(content=piece)
        if finish:
            handler.end(finish)

    return behave


def asks(*texts, facet="", dimension="behavior", **rest):
    """An interview's reply, with these questions in it."""
    drafts = [{"text": t, "facet": facet, "dimension": dimension, "ideas": ["me"]} for t in texts]
    return says({"questions": drafts} | rest)


def calls(*arguments):
    """Call the tool once for each of these, with the arguments split across chunks."""

    def behave(handler):
        handler.begin()
        name = handler.body["tools"][0]["function"]["name"]
        for index, said in enumerate(arguments):
            first = {"id": f"call_{len(handler.server.received)}_{index}", "type": "function"}
            handler.delta(tool_calls=[{"index": index, **first, "function": {"name": name}}])
            for piece in _pieces(said):
                handler.delta(tool_calls=[{"index": index, "function": {"arguments": piece}}])
        handler.end("tool_calls")

    return behave


def sends(raw, status=200, **headers):
    def behave(handler):
        handler.begin(status, **headers)
        handler.wfile.write(raw.encode())

    return behave


def refuses(status, words="No.", **headers):
    """An error whose body quotes the key, as real servers' do."""

    def behave(handler):
        error = {"message": f"{words} You sent {handler.headers['Authorization']}"}
        sends(json.dumps({"error": error}), status, **headers)(handler)

    return behave


def stalls(after=None):
    def behave(handler):
        if after is not None:
            says(after, finish=None)(handler)
        handler.wait_for_hang_up()

    return behave


def only_pings(handler):
    handler.begin()
    handler.wait_for_hang_up(lambda: handler.wfile.write(b": keep-alive\n\n"))


def held(behaviour, gate):
    """Behave so once `gate` is set."""
    return lambda handler: gate.wait(PATIENCE) and behaviour(handler)


def step(content="I am assuming that the rota is small.", decision="continue", score=0.8):
    scores = dict.fromkeys(("mindfulness", "emptiness", "nonDuality", "boundlessCare"), score)
    dharma = scores | {"rationale": "It names an assumption."}
    return {"title": "Assumptions", "content": content, "dharma": dharma, "nextStep": decision}


# Each way to fail, with words that its notice must have.
FAULTS = {
    "stall": (stalls(), "sent nothing for"),
    "stall midway": (stalls(after='{"quest'), "sent nothing for"),
    "only keep-alives": (only_pings, "sent nothing for"),
    "401": (refuses(401), "WITHME_LLM_KEY"),
    "404": (refuses(404), "no such model or path"),
    "429": (refuses(429, Retry_After="120"), "Try again in 120 s"),
    "402": (refuses(402), "out of credit"),
    "400 for a bad key": (refuses(400, "API key not valid."), "WITHME_LLM_KEY"),
    "400 for low credit": (refuses(400, "Your credit balance is too low."), "out of credit"),
    "429 for a spent quota": (refuses(429, "insufficient_quota"), "out of credit"),
    "content filter": (says("Well", finish="content_filter"), "content filter"),
    "500": (refuses(500), "HTTP 500"),
    "cut short": (says('{"question": "Who', finish=None), "cut short"),
    "connection dropped": (sends("data: {", Content_Length="999"), "broke off"),
    "no reply at all": (lambda handler: None, "broke off"),
    "malformed event": (sends('data: {"choices": [\n\n'), "malformed"),
    "a web page": (sends("<html>Hello</html>", **{"Content-Type": "text/html"}), "malformed"),
    "error in the stream": (sends(f'data: {{"error": "bad key {KEY}"}}\n\n'), "reported an error"),
    "malformed JSON": (says('{"question": "Who?", oops'), "not valid JSON"),
    "empty": (says(""), "empty"),
}


@pytest.fixture
def server(monkeypatch):
    """A running server, with the settings pointed at it."""
    with LlmServer() as running:
        monkeypatch.setenv("WITHME_LLM_URL", running.url)
        monkeypatch.setenv("WITHME_LLM_MODEL", "tiny")
        monkeypatch.setenv("WITHME_LLM_KEY", KEY)
        yield running


@pytest.fixture
def closed_port(monkeypatch):
    """Settings that point at a port which is ours, and which nothing listens on."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        monkeypatch.setenv("WITHME_LLM_URL", f"http://127.0.0.1:{reserved.getsockname()[1]}/v1")
        yield


def until(condition):
    """Wait for something that another thread will bring about, and return it."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.005)
    return result
