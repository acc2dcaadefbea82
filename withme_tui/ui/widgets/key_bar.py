"""The line of keys at the foot of a screen, drawn from its bindings."""

from collections.abc import Collection
from typing import Any

from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import Screen

from withme_tui.ui.drawing.text import clickable, muted, spread
from withme_tui.ui.widgets.panel import Panel

_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "delete": "Del"}
_ALWAYS_SHOWN = ("help", "quit")
_GAP = Content("  ")


def key_name(binding: Binding) -> str:
    """A key as it is written on a keyboard, such as Ctrl+N."""
    if len(binding.key) == 1:
        return binding.key
    parts = binding.key.split("+")
    return binding.key_display or "+".join(_NAMES.get(part, part.capitalize()) for part in parts)


def described_bindings(screen: Screen[Any]) -> list[tuple[DOMNode, Binding]]:
    """The keys that work now and have a tooltip, the screen's own first, each with its node."""
    declared = [b for base in type(screen).__mro__ for b in vars(base).get("BINDINGS", ())]
    order = list(dict.fromkeys(b.action for b in declared if isinstance(b, Binding)))
    active = [(a.node, a.binding) for a in screen.active_bindings.values() if a.binding.tooltip]
    return sorted(active, key=lambda pair: [*order, pair[1].action].index(pair[1].action))


class KeyBar(Panel):
    """As many keys as fit, in the order bound. Help and quit always keep their place."""

    DEFAULT_CSS = "KeyBar { height: 1; padding: 0 1; }"

    def __init__(self, only: Collection[str] = (), without: Collection[str] = ()) -> None:
        """Two bars share a screen's keys by naming the same actions, one each way."""
        super().__init__(self._keys)
        self._only, self._without = only, without

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def _keys(self, width: int) -> list[Content]:
        shown = [binding for _, binding in described_bindings(self.screen) if binding.show]
        shown = [b for b in shown if b.action not in self._without]
        shown = [b for b in shown if b.action in self._only or not self._only]
        right = _GAP.join(_hint(b) for b in shown if b.action in _ALWAYS_SHOWN)
        hints = [_hint(b) for b in shown if b.action not in _ALWAYS_SHOWN]
        while hints and (_GAP.join([*hints, right])).cell_length > width:
            hints.pop()
        return [spread(_GAP.join(hints), right, width)]


def _hint(binding: Binding) -> Content:
    key = key_name(binding).replace("Ctrl+", "^")
    hint = Content.assemble((key, "bold"), muted(f" {binding.description}"))
    return clickable(hint, f"app.simulate_key('{binding.key}')")
