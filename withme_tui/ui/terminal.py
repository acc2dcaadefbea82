"""Where Textual's defaults would lose or garble input. Only this module uses its internals."""

import asyncio
import codecs
import signal
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import IO, Any

from rich.segment import Segment
from textual import events
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter
from textual.message import Message
from textual.message_pump import MessagePump

from withme_tui.core.language.clean import clean

# A widget that closes never reports back, and the keyboard must not wait for it.
_CATCH_UP_SECONDS = 2.0
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)])


class PasteSafeParser(XTermParser):
    """Takes pastes out of the input before their escape sequences can be read as keys."""

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        self._pasted: list[str] | None = None
        self._tail = ""

    def feed(self, data: str) -> Iterable[Message]:
        if not data:
            yield from super().feed(data)
        while data:
            marker = BRACKETED_PASTE_START if self._pasted is None else BRACKETED_PASTE_END
            head, data, found = self._cut_after(marker, data)
            if self._pasted is None:
                # Textual has seen the opening marker, so it is shown an empty paste.
                messages = super().feed(head + BRACKETED_PASTE_END if found else head)
                yield from (m for m in messages if not isinstance(m, events.Paste))
                self._pasted = [] if found else None
                continue
            self._pasted.append(head)
            if found:
                yield events.Paste(clean("".join(self._pasted).removesuffix(marker)))
                self._pasted = None

    def _cut_after(self, marker: str, data: str) -> tuple[str, str, bool]:
        """Split after a marker, which may have begun in an earlier read."""
        seen = self._tail + data
        start = seen.find(marker)
        if start < 0:
            self._tail = seen[1 - len(marker) :]
            return data, "", False
        end = start + len(marker) - len(self._tail)
        self._tail = ""
        return data[:end], data[end:], True


class _NoControls(LineFilter):
    """The last guard, for text that was not cleaned on entry. Controls take no cells."""

    def __init__(self, others: Sequence[LineFilter]) -> None:
        super().__init__()
        self._others = others

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        for other in self._others:
            segments = other.apply(segments, background)
        return [
            s if s.text.isprintable() else Segment(s.text.translate(_CONTROLS), s.style)
            for s in segments
        ]


@cache
def _one_filter(*others: LineFilter) -> LineFilter:
    """Textual keeps a copy of every line for each filter that it applies."""
    return _NoControls(others)


class _Output:
    """The terminal, which may be gone. Textual's writer would die and leave the app hanging."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()


def _harden_driver() -> None:
    if sys.platform == "win32":
        return
    from textual.drivers import _writer_thread, linux_driver

    def lenient_decoder(encoding: str) -> Any:
        return partial(codecs.getincrementaldecoder(encoding), errors="replace")

    def lenient_writer(file: IO[str]) -> Any:
        output: Any = _Output(file)
        return _writer_thread.WriterThread(output)

    vars(linux_driver).update(
        XTermParser=PasteSafeParser,
        getincrementaldecoder=lenient_decoder,
        WriterThread=lenient_writer,
    )


async def _caught_up(pump: MessagePump | None) -> None:
    """Wait until a widget has handled everything sent to it so far."""
    done = asyncio.Event()
    if pump is not None and pump.call_later(done.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), _CATCH_UP_SECONDS)


class SturdyApp(App[None]):
    """An app that takes keys in order, leaves cleanly on a signal, and crashes quietly."""

    _screen_with_keys: object = None

    def run_in_terminal(self) -> int:
        """Run to the end and return the exit code. A crash is raised once the screen is back."""
        _harden_driver()
        self.run()
        if self._exception is not None:
            raise self._exception
        return self.return_code or 0

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [_one_filter(*super().get_line_filters())]

    def on_load(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGHUP, signal.SIGTERM):
                leave = partial(self.exit, return_code=128 + number)
                asyncio.get_running_loop().add_signal_handler(number, leave)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if self.screen is not self._screen_with_keys:
                # A screen that has just opened has nothing focused yet.
                self._screen_with_keys = self.screen
                await _caught_up(self.screen)
            if isinstance(event, events.Key) and await self._run_binding(event):
                return
        await super().on_event(event)

    async def _run_binding(self, event: events.Key) -> bool:
        """Run a key's action in its turn.

        Textual runs it early or late, so in a burst of typing Backspace or Enter would act on
        the wrong text.
        """
        focused = self.focused
        if event.is_printable and focused and focused.check_consume_key(event.key, event.character):
            return False
        self.app_focus = True
        await _caught_up(focused)
        return await self._check_bindings(event.key, priority=True) or await self._check_bindings(
            event.key
        )

    def _fatal_error(self) -> None:
        # Textual's report lists local variables, which hold answers and keys.
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()
