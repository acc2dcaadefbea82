"""The colours. Besides Textual's variables, text may be `$muted` and lines may be `$faint`."""

import os
from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme


def _variables(text: str, background: str, muted: str, faint: str, accent: str) -> dict[str, str]:
    return {
        "muted": muted,
        "faint": faint,
        "text": text,
        "text-muted": muted,
        "border": accent,
        "border-blurred": faint,
        "scrollbar": faint,
        "scrollbar-hover": muted,
        "scrollbar-active": muted,
        "scrollbar-background": background,
        "scrollbar-background-hover": background,
        "scrollbar-background-active": background,
        "input-cursor-background": accent,
        "input-cursor-foreground": background,
        "block-cursor-background": faint,
        "block-cursor-foreground": text,
    }


DARK = Theme(
    name="withme-dark",
    primary="#82aaee",
    secondary="#b9a2f2",
    accent="#f2bb7b",
    success="#7fd1a8",
    warning="#e9cd73",
    error="#f29191",
    foreground="#dcdfe7",
    background="#15171e",
    surface="#1e212b",
    panel="#272b38",
    variables=_variables("#dcdfe7", "#15171e", "#8e95a8", "#3a4051", "#f2bb7b"),
)
LIGHT = Theme(
    name="withme-light",
    primary="#2f62b5",
    secondary="#6c49bd",
    accent="#a3540c",
    success="#1b754e",
    warning="#826400",
    error="#b53030",
    foreground="#282b33",
    background="#fbf9f5",
    surface="#f1ede4",
    panel="#e7e2d6",
    dark=False,
    variables=_variables("#282b33", "#fbf9f5", "#666b78", "#cfcabd", "#a3540c"),
)
_ANSI = BUILTIN_THEMES["ansi-dark"]
COLOURLESS = replace(
    _ANSI,
    name="withme-colourless",
    variables={
        **_ANSI.variables,
        "muted": "dim",
        "faint": "dim",
        "block-cursor-text-style": "reverse",
        "block-cursor-blurred-text-style": "reverse",
    },
)


def starting_theme(setting: str) -> Theme:
    """The terminal's own colours under NO_COLOR, otherwise the theme in the settings."""
    if "NO_COLOR" in os.environ:
        return COLOURLESS
    return LIGHT if setting == "light" else DARK
