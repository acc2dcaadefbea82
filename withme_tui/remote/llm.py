"""The client for an OpenAI-compatible server. The `openai` library loads on first use."""

from __future__ import annotations

import gc
import logging
import socket
import sys
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from types import ModuleType
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from withme_tui import __version__
from withme_tui.core.assist.chat import Cancel, ModelError, Reply, Request
from withme_tui.core.config import without_credentials
from withme_tui.core.frozen import Json
from withme_tui.core.settings import LlmSettings
from withme_tui.remote import llm_faults
from withme_tui.remote.llm_stream import read_reply

_LONGEST_CONNECT = 10.0
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_KEPT_HEADERS = ("content-length", "content-type", "transfer-encoding")
_SWITCH_WHILE_LOADING = 0.0002
_loading = threading.Lock()


class Client:
    """One model on one server. Each request has its own connection, so it can be hung up on."""

    def __init__(self, settings: LlmSettings) -> None:
        self._settings = settings
        self._server = without_credentials(settings.url).split("://")[-1].partition("/")[0]
        self._takes_schemas = True
        self._not_before = 0.0

    @property
    def place(self) -> str:
        return f"{self._settings.model} at {self._server}".removeprefix(" at ")

    def prepare(self) -> None:
        _ = self._url, self._authorization, self._openai

    def reply(self, request: Request, cancel: Cancel, watch: Callable[[Reply], None]) -> Reply:
        self.prepare()
        if (left := self._not_before - time.monotonic()) > 0:
            raise llm_faults.busy(self._server, left)
        try:
            return self._exchange(request, cancel, watch)
        except ModelError as error:
            self._not_before = time.monotonic() + error.retry_after
            if error.fault != "unsupported" or not (request.shape and self._takes_schemas):
                raise
        # Every prompt also describes its JSON in words, so a server without schemas can still help.
        reply = self.reply(request._replace(shape=None), cancel, watch)
        self._takes_schemas = False
        return reply

    def _exchange(self, request: Request, cancel: Cancel, watch: Callable[[Reply], None]) -> Reply:
        line = _Line(self._authorization, cancel)
        key, timeout = self._settings.key.get_secret_value(), self._settings.timeout
        with cancel.by(line.hang_up), self._library_client(line) as client:
            try:
                with client.chat.completions.create(**self._body(request)) as stream:
                    body = stream.response.iter_bytes()
                    reply = read_reply(body, request.longest, timeout, key, watch)
            except Exception as error:
                cancel.check()
                if not (fault := llm_faults.explained(error, self._server, timeout)):
                    raise
            else:
                cancel.check()
                return reply
        # Raised out here so that the library's error, which may quote the key, is not attached.
        raise fault

    def _body(self, request: Request) -> Json:
        # No temperature or token limit: servers disagree on both, and we can always hang up.
        body: Json = {"model": self._settings.model, "messages": request.messages, "stream": True}
        if (shape := request.shape) and self._takes_schemas:
            schema = {"name": shape.name, "schema": shape.schema, "strict": True}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        if tool := request.tool:
            named = {"name": tool.name, "description": tool.description, "parameters": tool.schema}
            body |= {"tools": [{"type": "function", "function": named}], "tool_choice": "required"}
        return body

    def _library_client(self, line: _Line) -> Any:
        openai, url, timeout = self._openai, self._url, self._settings.timeout
        path = url.path.rstrip("/").removesuffix("/chat/completions")
        transport = openai.DefaultHttpxClient(
            # Either would send the text somewhere other than the place on screen.
            follow_redirects=False,
            trust_env=url.hostname not in _LOOPBACK,
            event_hooks={"request": [line.address]},
        )
        return openai.OpenAI(
            base_url=f"{url.scheme}://{url.netloc.rpartition('@')[2]}{path}",
            default_query=dict(parse_qsl(url.query)),
            api_key="set by _Line",
            max_retries=0,
            timeout=openai.Timeout(timeout, connect=min(timeout, _LONGEST_CONNECT)),
            http_client=transport,
        )

    @cached_property
    def _openai(self) -> ModuleType:
        try:
            with _giving_way():
                import openai
                import openai.resources.chat
        except ImportError:
            raise ModelError(
                "A model needs the openai library. Install withme with its extra: withme[llm].",
                "settings",
            ) from None
        # OPENAI_LOG would print each request over the screen.
        for name in ("openai", "httpx", "httpx2"):
            logging.getLogger(name).setLevel(logging.ERROR)
        return openai

    @cached_property
    def _url(self) -> SplitResult:
        with suppress(ValueError):
            url = urlsplit(self._settings.url)
            is_plain = len(self._settings.url.split()) == 1
            if url.scheme in ("http", "https") and url.hostname and url.port != 0 and is_plain:
                return url
        raise ModelError(
            "The model's URL is not an http or https address. "
            "Set WITHME_LLM_URL to one such as http://localhost:11434/v1.",
            "settings",
        )

    @cached_property
    def _authorization(self) -> str:
        if key := self._settings.key.get_secret_value():
            if not (key.isascii() and key.isprintable()):
                remedy = "WITHME_LLM_KEY has characters that no key has. Copy the key again."
                raise ModelError(remedy, "settings")
            return f"Bearer {key}"
        login = unquote(self._url.netloc.rpartition("@")[0])
        return f"Basic {b64encode(login.encode()).decode()}" if login else ""


@contextmanager
def _giving_way() -> Iterator[None]:
    """The library takes a second of CPU to load, and must not hold up keystrokes or a turn."""
    with _loading:
        usual, was_collecting = sys.getswitchinterval(), gc.isenabled()
        is_first = "openai" not in sys.modules
        sys.setswitchinterval(_SWITCH_WHILE_LOADING)
        # A collection stops every thread, and what an import makes is never garbage.
        gc.disable()
        try:
            yield
        finally:
            sys.setswitchinterval(usual)
            if is_first:
                gc.freeze()
            if was_collecting:
                gc.enable()


class _Line:
    """One connection: what goes out on it, and a way to cut it from another thread."""

    def __init__(self, authorization: str, cancel: Cancel) -> None:
        self._authorization = authorization
        self._cancel = cancel
        self._socket: socket.socket | None = None

    def address(self, request: Any) -> None:
        """Write the headers afresh. The library adds OPENAI_* values, meant for another service."""
        kept = {name: request.headers[name] for name in _KEPT_HEADERS if name in request.headers}
        request.headers.clear()
        request.headers.update(
            {"host": request.url.netloc.decode(), "user-agent": f"withme/{__version__}", **kept}
        )
        if self._authorization:
            request.headers["authorization"] = self._authorization
        request.extensions["trace"] = self._trace

    def hang_up(self) -> None:
        """Wake the thread that is reading. The server sees it too, and stops writing."""
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _trace(self, event: str, details: Json) -> None:
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            self._socket = details["return_value"].get_extra_info("socket")
            self._cancel.check()
