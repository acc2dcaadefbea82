"""The client for an OpenAI-compatible server. The HTTP library loads on first use."""

from __future__ import annotations

import asyncio
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import SplitResult, unquote, urlsplit

from withme_tui import __version__
from withme_tui.core.assist.chat import Cancel, Cancelled, ModelError, Reply, Request
from withme_tui.core.config import without_credentials
from withme_tui.core.frozen import Json
from withme_tui.core.settings import LlmSettings
from withme_tui.remote import llm_faults
from withme_tui.remote.llm_stream import Assembly

if TYPE_CHECKING:
    import httpx

_LONGEST_CONNECT = 10.0
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_MOST_BYTES = 16_000_000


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

    def reply(self, request: Request, cancel: Cancel, watch: Callable[[Reply], None]) -> Reply:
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
        # Ollama sends nothing of a tool call until the whole of it is written.
        silence = self._settings.whole_reply_timeout if request.tool else self._settings.timeout
        assembly = Assembly(request.longest, self._settings.key.get_secret_value(), watch)
        try:
            asyncio.run(self._stream(request, assembly, silence, cancel))
        except asyncio.CancelledError:
            raise Cancelled from None
        except Exception as error:
            cancel.check()
            if not (fault := llm_faults.explained(error, self._server, silence)):
                raise
        else:
            cancel.check()
            return assembly.finished()
        # Raised out here so that the library's error, which may quote the key, is not attached.
        raise fault

    async def _stream(
        self, request: Request, assembly: Assembly, silence: float, cancel: Cancel
    ) -> None:
        from httpx_sse import EventSource

        loop, task = asyncio.get_running_loop(), asyncio.current_task()

        def hang_up() -> None:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(lambda: task and task.cancel())

        with cancel.by(hang_up):
            async with (
                self._http() as http,
                asyncio.timeout(silence) as deadline,
                http.stream("POST", self._endpoint, json=self._body(request)) as response,
            ):
                if not response.is_success:
                    wait = response.headers.get("retry-after", "")
                    body = await _whole(response)
                    raise llm_faults.refusal(response.status_code, body, wait, self._server)
                if "text/event-stream" not in response.headers.get("content-type", ""):
                    assembly.add(await _whole(response))
                    return
                async for event in EventSource(response).aiter_sse():
                    _check_size(response)
                    if event.data.strip():
                        # Keep-alives do not count, or they could hold a request for ever.
                        deadline.reschedule(loop.time() + silence)
                        if assembly.add(event.data):
                            return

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

    def _http(self) -> httpx.AsyncClient:
        import httpx

        headers = {"user-agent": f"withme/{__version__}"}
        if self._authorization:
            headers["authorization"] = self._authorization
        try:
            return httpx.AsyncClient(
                headers=headers,
                timeout=httpx.Timeout(None, connect=_LONGEST_CONNECT),
                # Either would send the text somewhere other than the place on screen.
                follow_redirects=False,
                trust_env=self._url.hostname not in _LOOPBACK,
            )
        except (ValueError, OSError, httpx.InvalidURL):
            remedy = "Check ALL_PROXY, HTTPS_PROXY, HTTP_PROXY and SSL_CERT_FILE."
            raise ModelError(f"The network settings cannot be used. {remedy}", "settings") from None

    @property
    def _endpoint(self) -> str:
        url = self._url
        path = url.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        return url._replace(netloc=url.netloc.rpartition("@")[2], path=path, fragment="").geturl()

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


async def _whole(response: httpx.Response) -> str:
    pieces = []
    async for piece in response.aiter_text():
        _check_size(response)
        pieces.append(piece)
    return "".join(pieces)


def _check_size(response: httpx.Response) -> None:
    if response.num_bytes_downloaded > _MOST_BYTES:
        raise ModelError("The model's reply did not end. If it keeps on, try another model.")
