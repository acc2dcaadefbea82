"""Putting a streamed chat completion back together.

The library's own reader hides the closing `[DONE]` and passes over keep-alive comments, so it
can tell neither a stream that was cut short nor one that will never say anything.
"""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from pydantic import ValidationError

from withme_tui.core.assist.chat import Call, ModelError, Reply
from withme_tui.core.frozen import Frozen

_MOST_BYTES = 16_000_000
# A shorter key is a placeholder such as "ollama", which a reply may well say.
_SHORTEST_REAL_KEY = 8
_DONE = b"[DONE]"
_THINKING, _THOUGHT = "<think>", "</think>"


class _Function(Frozen):
    arguments: str | dict[str, object] | None = None


class _CallPart(Frozen):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None


class _Delta(Frozen):
    content: str | None = None
    tool_calls: list[_CallPart] | None = None


class _Choice(Frozen):
    delta: _Delta | None = None
    message: _Delta | None = None
    """What a server that cannot stream sends instead."""
    finish_reason: str | None = None


class _Chunk(Frozen):
    choices: list[_Choice] | None = None
    error: object = None


def read_reply(
    body: Iterable[bytes], longest: int, timeout: float, key: str, watch: Callable[[Reply], None]
) -> Reply:
    """The whole reply, shown to `watch` as it grows, with any echo of the key taken out."""
    parts = _Parts(key)
    ended = ""
    for event in _events(body, timeout):
        if event == _DONE:
            ended = ended or "stop"
            break
        for choice in _choices(event)[:1]:
            ended = choice.finish_reason or ("stop" if choice.message else ended)
            if parts.add(choice.delta or choice.message or _Delta()):
                watch(parts.reply())
        if parts.size() > longest:
            ended = "length"
        if ended:
            break
    if not ended:
        raise ModelError("The model's reply was cut short. Check the server, then try again.")
    reply = parts.reply()
    if not reply.text.strip() and not reply.calls:
        raise ModelError("The model's reply was empty. If it keeps on, try another model.")
    return reply._replace(truncated=ended == "length")


class _Parts:
    def __init__(self, key: str) -> None:
        self._key = key if len(key) >= _SHORTEST_REAL_KEY else ""
        self._text = ""
        self._calls: list[Call] = []
        self._positions: dict[int | None, int] = {}

    def add(self, delta: _Delta) -> bool:
        self._text += delta.content or ""
        for part in delta.tool_calls or ():
            position = self._positions.get(part.index)
            # Some servers give every call the same index, or none, and only the id changes.
            if position is None or (part.id and self._calls[position].id not in ("", part.id)):
                position = self._positions[part.index] = len(self._calls)
                self._calls.append(Call("", ""))
            more = (part.function and part.function.arguments) or ""
            name, arguments = self._calls[position]
            arguments += more if isinstance(more, str) else json.dumps(more)
            self._calls[position] = Call(part.id or name, arguments)
        return bool(delta.content or delta.tool_calls)

    def size(self) -> int:
        return len(self._spoken()) + sum(len(call.arguments) for call in self._calls)

    def reply(self) -> Reply:
        calls = (Call(call.id, self._safe(call.arguments)) for call in self._calls)
        return Reply(self._safe(self._spoken()), tuple(calls))

    def _spoken(self) -> str:
        """The text after the private thoughts that some models open with."""
        start = self._text.lstrip()[: len(_THINKING)]
        return self._text.partition(_THOUGHT)[2] if _THINKING.startswith(start) else self._text

    def _safe(self, text: str) -> str:
        return text.replace(self._key, "(hidden)") if self._key else text


def _choices(event: bytes) -> list[_Choice]:
    try:
        chunk = _Chunk.model_validate(json.loads(event.decode(errors="replace")))
    except (ValidationError, ValueError, RecursionError):
        chunk = None
    if chunk is None:
        raise ModelError("The server's reply is malformed. Check that llm.url is an OpenAI API.")
    if chunk.error:
        raise ModelError("The server reported an error in its reply. Look at the server's log.")
    return chunk.choices or []


def _events(body: Iterable[bytes], timeout: float) -> Iterator[bytes]:
    """The data of each server-sent event, or the whole body when it is no event stream."""
    heard, size, pending = time.monotonic(), 0, b""
    other: list[bytes] | None = []
    for piece in chain(body, [b"\n"]):
        if (size := size + len(piece)) > _MOST_BYTES:
            raise ModelError("The model's reply did not end. If it keeps on, try another model.")
        *lines, pending = (pending + piece).split(b"\n")
        for line in lines:
            if line.startswith(b"data:") and (data := line.removeprefix(b"data:").strip()):
                yield data
                heard, other = time.monotonic(), None
            elif other is not None and not line.startswith(b":"):
                other.append(line)
        if time.monotonic() - heard > timeout:
            raise TimeoutError
    if other is not None:
        yield b"".join(other).strip() or _DONE
