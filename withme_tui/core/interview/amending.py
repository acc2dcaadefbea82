"""A wording to offer when a correction gives only the new amount, as "make that 50" does."""

from withme_tui.core.language.patterns import Pattern
from withme_tui.core.model.statements import Statement

_ONLY_AN_AMOUNT = Pattern(
    "make|change that|it|this to? @number",
    "^ @aside ,? @aside? ,? i? meant|mean? @number .. $",
    "^ @aside? ,? that|it should|is be? @number .. $",
    classes={"aside": "actually sorry no oh oops wait correction rather"},
)
_MOST_KEYWORDS = 5


def amended(earlier: Statement, later: Statement) -> str:
    """The earlier sentence with the later one's amount, when each has just one of that kind.

    It is only ever shown. It takes effect when the person then keeps the later statement.
    """
    old, new = earlier.sentence, later.sentence
    if not new.quantities or len(new.keywords) > _MOST_KEYWORDS or earlier.gloss or later.gloss:
        return ""
    amount = new.quantities[0]
    is_bare = amount.end == amount.number_end
    fitting = [q for q in old.quantities if is_bare or q.kind == amount.kind]
    if len(fitting) != 1 or not _ONLY_AN_AMOUNT.fits(new):
        return ""
    (was,) = fitting
    typed = new.text[amount.start : amount.end]
    if not is_bare:
        return old.text[: was.start] + typed + old.text[was.end :]
    currency = old.text[was.start] if old.text[was.start] in "£$€¥" and typed[0].isdigit() else ""
    return old.text[: was.start] + currency + typed + old.text[was.number_end :]
