"""Testing the connection, with words that are nobody's own."""

import time
from collections.abc import Iterator

from withme_tui.core.assist.chat import (
    TEXT,
    Cancel,
    Model,
    ModelError,
    Reply,
    Request,
    Shape,
    message,
    object_in,
    record,
)

# Room for a model that thinks aloud first.
_LONGEST_REPLY = 2_000
_COLOUR = Shape("nameColour", record(colour=TEXT), "Name a colour.")


def trial(model: Model, cancel: Cancel | None = None) -> Iterator[tuple[str, str]]:
    """What the model can do, a finding at a time. Raises ModelError when it does not answer."""

    def ask(text: str, shape: Shape | None = None, tool: Shape | None = None) -> Reply:
        request = Request([message("user", text)], shape, tool, _LONGEST_REPLY)
        return model.reply(request, cancel or Cancel(), lambda reply: None)

    started = time.perf_counter()
    ask("Reply with the word OK.")
    yield "Reply", f"in {time.perf_counter() - started:.1f} s"
    try:
        text = ask('Name a colour, as JSON: {"colour": "..."}', shape=_COLOUR).text
        has_json = "colour" in object_in(text)
    except ModelError:
        has_json = False
    yield "JSON", "yes" if has_json else "no, so expect little help in interviews"
    try:
        has_tools = bool(ask(f"Call {_COLOUR.name}.", tool=_COLOUR).calls)
    except ModelError:
        has_tools = False
    yield "Tool calls", "yes" if has_tools else "no, so the dharma loop uses JSON"
