"""What withme asks of a model's client, and what it gets back."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from json import JSONDecoder
from typing import Literal, NamedTuple, Protocol

from withme_tui.core.errors import WithmeError
from withme_tui.core.frozen import Json

Fault = Literal["passing", "settings", "unsupported", "too_long"]

TEXT: Json = {"type": "string"}
ZERO_TO_ONE: Json = {"type": "number", "minimum": 0, "maximum": 1}

_LONGEST_REPLY = 20_000
_THINKING, _THOUGHT = "<think>", "</think>"
_OBJECT = re.compile(r"\{\s*[\"}]")


class ModelError(WithmeError):
    """The model could not help. A fault in the settings will not pass by trying again."""

    def __init__(self, message: str, fault: Fault = "passing", retry_after: float = 0) -> None:
        super().__init__(message)
        self.fault = fault
        self.retry_after = retry_after


class Cancelled(Exception):
    """Nobody wants the reply any longer."""


class Cancel:
    """Lets any thread stop a request that another is waiting on."""

    def __init__(self) -> None:
        self._asked = threading.Event()
        self._interrupt: Callable[[], None] = lambda: None

    def __call__(self) -> None:
        self._asked.set()
        self._interrupt()

    def check(self) -> None:
        if self._asked.is_set():
            raise Cancelled

    @contextmanager
    def by(self, interrupt: Callable[[], None]) -> Iterator[None]:
        """While this block runs, cancelling calls `interrupt`."""
        self._interrupt = interrupt
        try:
            self.check()
            yield
        finally:
            self._interrupt = lambda: None


class Shape(NamedTuple):
    """A named JSON schema, for a reply or for a tool's arguments."""

    name: str
    schema: Json
    description: str = ""


class Request(NamedTuple):
    """One chat completion. It has a shape to reply in, a tool to call, or neither."""

    messages: Sequence[Json]
    shape: Shape | None = None
    tool: Shape | None = None
    longest: int = _LONGEST_REPLY
    """The reply is broken off after this many characters."""


class Call(NamedTuple):
    """A tool call, with its arguments as the model wrote them."""

    id: str
    arguments: str


class Reply(NamedTuple):
    """A reply, or as much of one as has arrived."""

    text: str = ""
    calls: tuple[Call, ...] = ()
    truncated: bool = False
    """It ran into a length limit, ours or the server's."""


class Model(Protocol):
    """A client for one model on one server."""

    @property
    def place(self) -> str:
        """Where text goes, in a form that is safe to show."""

    def reply(self, request: Request, cancel: Cancel, watch: Callable[[Reply], None]) -> Reply:
        """Stream a reply past `watch`, which may raise to break it off. Never an empty one."""


def json_reply(model: Model, request: Request, cancel: Cancel | None = None) -> Json:
    """Send one request, and return the JSON object in its reply."""
    return object_in(model.reply(request, cancel or Cancel(), lambda reply: None).text)


def without_thoughts(text: str) -> str:
    """What follows the private thoughts that some models open with. Qwen may not mark their start.

    >>> without_thoughts("<think>Hmm"), without_thoughts("Hmm.</think>Yes.")
    ('', 'Yes.')
    >>> without_thoughts("Strip <think> and </think>.")
    'Strip <think> and </think>.'
    """
    before, closed, after = text.partition(_THOUGHT)
    start = before.lstrip()[: len(_THINKING)]
    is_unmarked = closed and _THINKING not in before and not start.startswith("{")
    return after if _THINKING.startswith(start) or is_unmarked else text


def message(role: Literal["system", "user", "assistant"], text: str) -> Json:
    return {"role": role, "content": text}


def record(**fields: Json) -> Json:
    """An object's schema in the strict form that every server takes.

    >>> record(title={"type": "string"})["required"]
    ['title']
    """
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def object_in(text: str) -> Json:
    """The JSON object in a reply, whatever fence or preamble stands round it.

    >>> object_in('Sure! ```json {"ideas": []} ```')
    {'ideas': []}
    """
    opening = _OBJECT.search(text)
    try:
        # Models often leave raw line breaks inside strings.
        found = opening and JSONDecoder(strict=False).raw_decode(text, opening.start())[0]
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise ModelError("The model's reply was not valid JSON. If it keeps on, try another model.")
    return found
