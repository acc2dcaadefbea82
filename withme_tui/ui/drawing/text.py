"""Small pieces of layout. A `str` given to these is always plain text, never markup."""

from textual.content import Content
from textual.style import Style

CURSOR = Content.styled("▸ ", "bold $accent")


def muted(text: str) -> Content:
    return Content.styled(text, "$muted")


def clickable(content: Content, action: str) -> Content:
    """Run an action on a click. The action is ours: no outside text may be part of it."""
    return content.stylize(Style.from_meta({"@click": action}))


def option(text: str, marked: bool) -> Content:
    """One line of a list. The marked one has an arrow as well as a colour."""
    return Content.styled(f"▸ {text}", "bold $accent") if marked else Content(f"  {text}")


def fitted(content: Content, width: int) -> Content:
    """Exactly `width` cells, padded or cut with an ellipsis."""
    if width <= 0:
        return Content()
    return content.truncate(width, ellipsis=True, pad=True)


def spread(left: Content, right: Content, width: int) -> Content:
    """One line with `right` at its far end. `left` gives way when there is no room."""
    return Content.assemble(fitted(left, width - right.cell_length - 1), " ", right)


def wrap(text: Content, width: int) -> list[Content]:
    """The lines of a text, given at least the two cells that a wide character needs."""
    return text.wrap(max(2, width))


def masthead(title: Content) -> Content:
    """The start of a screen's top line."""
    return Content.assemble(("withme", "bold $accent"), "  ", title)


def one_line(text: str) -> str:
    return " ".join(text.split())
