"""Loading Textual's command palette when it is opened, and not at launch.

`textual.app` imports the palette, and through it a dozen widgets that an interview never draws.
That is a tenth of the launch. This leans on Textual's internals, as `terminal` does.
"""

import sys
from importlib import import_module
from types import ModuleType

_PALETTE = "textual.command"
# What `textual.app` takes from it. It uses none of them until the palette is opened.
_NAMES = ("CommandListItem", "CommandPalette", "Provider", "SimpleProvider")
# What `textual.theme` takes, for a theme picker that withme does not offer.
_UNUSED_NAMES = ("DiscoveryHit", "Hit", "Hits")


def import_textual_without_palette() -> None:
    if _PALETTE in sys.modules:
        return
    stand_in = sys.modules[_PALETTE] = ModuleType(_PALETTE)
    vars(stand_in).update(dict.fromkeys(_NAMES + _UNUSED_NAMES, object))
    try:
        import_module("textual.app")
    finally:
        del sys.modules[_PALETTE]


def load_palette() -> None:
    palette = import_module(_PALETTE)
    vars(import_module("textual.app")).update({name: getattr(palette, name) for name in _NAMES})
