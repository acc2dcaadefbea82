"""Importing Textual without the parts that an interview seldom needs.

`textual.app` imports the command palette, and through it a dozen widgets that an interview never
draws. That is a tenth of the launch. Putting it off leans on Textual's internals, like `terminal`.
"""

from importlib import import_module
from types import ModuleType

from withme_tui.core.importing import import_without_openssl, standing_in

_PALETTE = "textual.command"
# What `textual.app` takes from it. It uses none of them until the palette is opened.
_NAMES = ("CommandListItem", "CommandPalette", "Provider", "SimpleProvider")
# What `textual.theme` takes, for a theme picker that withme does not offer.
_UNUSED_NAMES = ("DiscoveryHit", "Hit", "Hits")


def import_textual_lightly() -> None:
    import_without_openssl("asyncio")
    palette = ModuleType(_PALETTE)
    vars(palette).update(dict.fromkeys(_NAMES + _UNUSED_NAMES, object))
    with standing_in({_PALETTE: palette}):
        import_module("textual.app")


def load_palette() -> None:
    palette = import_module(_PALETTE)
    vars(import_module("textual.app")).update({name: getattr(palette, name) for name in _NAMES})
