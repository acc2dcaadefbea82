import json
import os
import socket
import threading
from datetime import timedelta
from email.utils import format_datetime

import pytest

from tests.llm_server import (
    FAULTS,
    KEY,
    LlmServer,
    calls,
    refuses,
    says,
    sends,
    stalls,
    until,
)
from withme_tui.core.assist.chat import Cancel, Cancelled, ModelError, Request, Shape, message
from withme_tui.core.clock import now
from withme_tui.core.settings import LlmSettings
from withme_tui.remote import llm
from withme_tui.remote.llm import Client
from withme_tui.remote.llm_faults import retry_after

HELLO = Request([message("user", "Hello")])
SHAPE = Shape("note", {"type": "object"})


def client_of(server, **settings):
    return Client(LlmSettings(**{"url": server.url, "model": "tiny", "key": KEY} | settings))


def ask(client, request=HELLO, watch=lambda reply: None, cancel=None):
    return client.reply(request, cancel or Cancel(), watch)


def test_a_reply_is_seen_as_it_grows(server):
    server.on("*", says("予約は\u2028二人で、then the rest."))
    seen = []
    reply = ask(client_of(server), watch=seen.append)
    assert reply.text == "予約は\u2028二人で、then the rest."
    assert [len(part.text) for part in seen] == [7, 14, 21, 22]


def test_tool_arguments_split_across_chunks_are_joined_for_each_call(server):
    server.on("*", calls({"content": "first one"}, {"content": "second one"}))
    reply = ask(client_of(server), HELLO._replace(tool=SHAPE))
    assert [json.loads(call.arguments)["content"] for call in reply.calls] == [
        "first one",
        "second one",
    ]


@pytest.mark.parametrize("name", [name for name in FAULTS if name != "malformed JSON"])
def test_a_fault_is_one_line_without_the_key(server, name):
    behaviour, words = FAULTS[name]
    server.on("*", behaviour)
    with pytest.raises(ModelError, match=words) as caught:
        ask(client_of(server, timeout=0.3 if "sent nothing" in words else 30))
    error = caught.value
    assert KEY not in f"{error} {error.__cause__} {error.__context__}"
    assert "\n" not in str(error)
    assert len(server.received) == 1


@pytest.mark.parametrize(
    "raw",
    [
        '{"choices": [{"message": {"content": "Hi"}}]}',
        '{\n "choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}]\n}\n',
        'data: {"choices": []}\r\n\r\ndata:{"choices": [{"delta": {"content": "Hi"}}]}\r\n\r\n'
        "data: [DONE]\n\n",
    ],
)
def test_servers_that_do_not_stream_or_give_no_reason_are_understood(server, raw):
    kind = "text/event-stream" if raw.startswith("data:") else "application/json"
    server.on("*", sends(raw, **{"Content-Type": kind}))
    assert ask(client_of(server)).text == "Hi"


def test_private_thoughts_and_an_echoed_key_are_left_out(server):
    server.on("*", says(f"<think>Hmm.</think>Your key is {KEY}."))
    assert ask(client_of(server)).text == "Your key is (hidden)."


def test_a_reply_that_runs_on_is_broken_off(server):
    server.on("*", stalls(after="word " * 100))
    reply = ask(client_of(server), HELLO._replace(longest=50))
    assert (reply.truncated, len(reply.text)) == (True, 56)
    assert server.hung_up.wait(30)


def test_nothing_is_sent_until_retry_after_has_passed(server):
    server.on("*", refuses(429, Retry_After="120"), says("Hi"))
    client = client_of(server)
    for _ in range(2):
        with pytest.raises(ModelError) as caught:
            ask(client)
        assert 60 < caught.value.retry_after <= 120
    assert len(server.received) == 1


def test_retry_after_may_be_a_date_or_nonsense():
    assert 50 < retry_after(format_datetime(now() + timedelta(seconds=60), usegmt=True)) <= 60
    assert [retry_after(header) for header in ("", "soon", "-5", "nan")] == [0, 0, 0, 0]


def test_a_server_without_schemas_is_asked_without_one_from_then_on(server):
    server.on("note", refuses(400, "response_format is not supported."))
    client = client_of(server)
    for _ in range(2):
        assert "questions" in ask(client, HELLO._replace(shape=SHAPE)).text
    assert [request.task for request in server.received] == ["note", "prose", "prose"]


@pytest.mark.parametrize("after", [None, "Well"])
def test_cancelling_hangs_up_on_a_silent_server(server, after):
    server.on("*", stalls(after))
    cancel = Cancel()
    threading.Thread(target=lambda: until(lambda: server.received) and cancel()).start()
    with pytest.raises(Cancelled):
        ask(client_of(server, timeout=600), cancel=cancel)
    assert server.hung_up.wait(30)


@pytest.mark.parametrize(("key", "sent"), [(KEY, f"Bearer {KEY}"), ("", None)])
def test_openai_variables_never_reach_the_server(server, monkeypatch, key, sent):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "meant-for-another")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: meant-for-another")
    with LlmServer() as other:
        monkeypatch.setenv("OPENAI_BASE_URL", other.url)
        ask(client_of(server, key=key))
    assert "meant-for-another" not in str(server.received)
    assert server.received[0].headers.get("authorization") == sent
    assert not other.received


def test_text_goes_neither_through_a_redirect_nor_a_proxy_for_loopback(server, monkeypatch):
    with LlmServer() as other:
        monkeypatch.setenv("http_proxy", f"http://{other.place}")
        monkeypatch.setenv("no_proxy", "")
        server.on("*", refuses(307, Location=f"{other.url}/chat/completions"))
        with pytest.raises(ModelError, match="redirect"):
            ask(client_of(server))
    assert not other.received


def test_a_login_and_a_query_in_the_url_are_sent_but_not_shown(server):
    client = client_of(server, url=f"http://me:p%40ss@{server.place}/v1/?token=abc", key="")
    ask(client)
    assert client.place == f"tiny at {server.place}"
    assert server.received[0].path == "/v1/chat/completions?token=abc"
    assert server.received[0].headers["authorization"] == "Basic bWU6cEBzcw=="


@pytest.mark.parametrize("url", ["{}/v1", "ftp://{}", "http://", "http://{}x/v1", "http://[{}"])
def test_a_bad_url_names_the_remedy(server, url):
    with pytest.raises(ModelError, match="WITHME_LLM_URL"):
        ask(client_of(server, url=url.format(server.place)))


def test_a_key_that_cannot_be_sent_is_not_quoted(server):
    with pytest.raises(ModelError, match="Copy the key again") as caught:
        ask(client_of(server, key="sk-first\nsecond"))
    assert "sk-first" not in str(caught.value)


def test_content_may_come_as_a_list_with_thinking_in_it(server):
    def behave(handler):
        handler.begin()
        handler.delta(content=[{"type": "thinking", "thinking": [{"type": "text", "text": "Hm"}]}])
        handler.delta(content=[{"type": "text", "text": "Hi"}])
        handler.end("stop")

    server.on("*", behave)
    assert ask(client_of(server)).text == "Hi"


def test_thoughts_with_no_opening_tag_are_left_out(server):
    server.on("*", says('They want {"a": 1}, I think.</think>{"b": 2}'))
    assert ask(client_of(server)).text == '{"b": 2}'


def test_a_tool_call_may_be_silent_for_longer(server):
    server.on("*", stalls())
    with pytest.raises(ModelError, match=r"sent nothing for 0\.4 s"):
        ask(client_of(server, timeout=0.1), HELLO._replace(tool=SHAPE))


@pytest.mark.parametrize("words", ["API key not valid.", "Your credit balance is too low."])
def test_a_fault_that_waiting_cannot_mend_is_not_tried_again(server, words):
    server.on("*", refuses(400, words))
    with pytest.raises(ModelError) as caught:
        ask(client_of(server), HELLO._replace(shape=SHAPE))
    assert (caught.value.fault, len(server.received)) == ("settings", 1)


def test_a_refused_connection_says_so(closed_port):
    with pytest.raises(ModelError, match="refused the connection"):
        ask(Client(LlmSettings(url=os.environ["WITHME_LLM_URL"])))


def test_a_socks_proxy_is_spoken_to(server, monkeypatch):
    monkeypatch.setattr(llm, "_LOOPBACK", ())
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.getsockname()[1]}")
        with pytest.raises(ModelError, match="sent nothing"):
            ask(client_of(server, timeout=1))
        with proxy.accept()[0] as connection:
            assert connection.recv(1) == b"\x05"
    assert not server.received
