"""Putting a streamed chat completion back together."""

import json
from collections.abc import Callable

from withme_tui.core.assist.chat import Call, ModelError, Reply, without_thoughts
from withme_tui.core.frozen import Frozen

# A shorter key is a placeholder such as "ollama", which a reply may well say.
_SHORTEST_REAL_KEY = 8
_DONE = "[DONE]"


class _Function(Frozen):
    arguments: str | dict[str, object] | None = None


class _CallPart(Frozen):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None


class _Part(Frozen):
    type: str = "text"
    text: object = None


class _Delta(Frozen):
    content: str | list[_Part] | None = None
    """Mistral sends a list, with its thinking as parts of another type."""
    tool_calls: list[_CallPart] | None = None

    @property
    def text(self) -> str:
        if not isinstance(self.content, list):
            return self.content or ""
        return "".join(p.text for p in self.content if p.type == "text" and isinstance(p.text, str))


class _Choice(Frozen):
    delta: _Delta | None = None
    message: _Delta | None = None
    """What a server that cannot stream sends instead."""
    finish_reason: str | None = None


class _Chunk(Frozen):
    choices: list[_Choice] | None = None
    error: object = None


class Assembly:
    """A reply, shown to `watch` as it grows, with any echo of the key taken out."""

    def __init__(self, longest: int, key: str, watch: Callable[[Reply], None]) -> None:
        self._longest, self._watch = longest, watch
        self._key = key if len(key) >= _SHORTEST_REAL_KEY else ""
        self._text = self._ended = ""
        self._calls: list[Call] = []
        self._positions: dict[int | None, int] = {}

    def add(self, event: str) -> bool:
        """Take in one event's data, and say whether the reply has ended."""
        if event.strip() in (_DONE, ""):
            self._ended = "stop"
            return True
        for choice in _choices(event)[:1]:
            self._ended = choice.finish_reason or ("stop" if choice.message else "")
            delta = choice.delta or choice.message or _Delta()
            if delta.text or delta.tool_calls:
                self._extend(delta)
                reply = self._reply()
                self._watch(reply)
                if len(reply.text) + sum(len(c.arguments) for c in reply.calls) > self._longest:
                    self._ended = "length"
        return bool(self._ended)

    def finished(self) -> Reply:
        if not self._ended:
            raise ModelError("The model's reply was cut short. Check the server, then try again.")
        if self._ended == "content_filter":
            raise ModelError("The server's content filter stopped the model's reply.")
        reply = self._reply()
        if not reply.text.strip() and not reply.calls:
            raise ModelError("The model's reply was empty. If it keeps on, try another model.")
        return reply._replace(truncated=self._ended == "length")

    def _extend(self, delta: _Delta) -> None:
        self._text += delta.text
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

    def _reply(self) -> Reply:
        calls = (Call(call.id, self._safe(call.arguments)) for call in self._calls)
        return Reply(self._safe(without_thoughts(self._text)), tuple(calls))

    def _safe(self, text: str) -> str:
        return text.replace(self._key, "(hidden)") if self._key else text


def _choices(event: str) -> list[_Choice]:
    try:
        chunk = _Chunk.model_validate(json.loads(event))
    except (ValueError, RecursionError):
        chunk = None
    if chunk is None:
        raise ModelError("The server's reply is malformed. Check that llm.url is an OpenAI API.")
    if chunk.error:
        raise ModelError("The server reported an error in its reply. Look at the server's log.")
    return chunk.choices or []
