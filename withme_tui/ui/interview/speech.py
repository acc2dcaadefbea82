"""How the conversation's words are set, whatever the state of the interview."""

from collections.abc import Sequence

from textual.content import Content

from withme_tui.core.language.inflect import counted
from withme_tui.ui.drawing.text import clickable, muted
from withme_tui.ui.widgets.reader import BLANK, Paragraph

# A pasted brief would bury the conversation. The spec view has all of it.
_ANSWER_CHARACTERS = 700
_ANSWER_LINES = 10
MARGIN = Content("  ")
RULE = Content.styled("┃ ", "$accent")
GAP = Paragraph(Content(), rule=RULE)
WELCOME = [
    Paragraph(Content.styled("Let's turn your idea into a spec.", "bold $primary"), MARGIN),
    Paragraph(
        muted(
            "Answer in your own words, as briefly as you like. Skip what you cannot answer, and "
            "stop whenever you want: every answer is saved on this machine."
        ),
        MARGIN,
    ),
    BLANK,
]


def marked(mark: str, text: str, style: str) -> Paragraph:
    return Paragraph(Content.styled(text, style), Content.styled(mark, style))


def answer(text: str) -> Paragraph:
    shown = "\n".join(text[:_ANSWER_CHARACTERS].split("\n")[:_ANSWER_LINES])
    hidden = len(text) - len(shown)
    rest = muted(f"… and {counted(hidden, 'more character')}" if hidden else "")
    return Paragraph(Content.assemble(shown, rest), Content.styled("  › ", "$primary"))


def quoted(text: str) -> Paragraph:
    return Paragraph(Content.styled(text, "italic"), muted("• "), RULE)


def choice(number: int, text: str, key: str = "") -> Paragraph:
    action = f"screen.choose({number})"
    lead = clickable(Content.styled(f"{number}  ", "bold $accent"), action)
    return Paragraph(
        clickable(Content(text), action) + muted(f"  {key}" if key else ""), lead, RULE
    )


def sent(question: str, answers: Sequence[str], progress: str) -> list[Paragraph]:
    """Answers that are on their way, and what is happening to them."""
    said = [Paragraph(muted(question), MARGIN), *map(answer, answers), BLANK]
    return [*(said if question and answers else ()), marked("… ", progress, "$accent")]
