"""The conversation as paragraphs: past turns, then notices, then the question."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from withme_tui.core.language.inflect import counted
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.turns import Reply, Turn
from withme_tui.ui.drawing.text import clickable, muted
from withme_tui.ui.widgets.reader import BLANK, Paragraph

# A pasted brief would bury the conversation. The spec view has all of it.
_ANSWER_CHARACTERS = 700
_ANSWER_LINES = 10
_WITHOUT_STATEMENTS: dict[Reply, str] = {
    "none": "does not apply",
    "no_preference": "left to the builder",
    "unknown": "left open",
    "noise": "nothing to record",
    "skipped": "skipped",
}
_MARGIN = Content("  ")
_RULE = Content.styled("┃ ", "$accent")
_WELCOME = [
    Paragraph(Content.styled("Let's turn your idea into a spec.", "bold $primary"), _MARGIN),
    Paragraph(
        muted(
            "Answer in your own words, as briefly as you like. Skip what you cannot answer, and "
            "stop whenever you want: every answer is saved on this machine."
        ),
        _MARGIN,
    ),
    BLANK,
]


class Conversation:
    """Remembers each turn's paragraphs, so that a new turn costs the same however late it is."""

    def __init__(self) -> None:
        self._drawn: dict[int, tuple[Turn, list[Paragraph]]] = {}

    def paragraphs(
        self, state: Interview, notices: Sequence[str] = (), error: str = ""
    ) -> list[Paragraph]:
        shown = [] if state.turns else [*_WELCOME]
        for turn in state.turns:
            known = self._drawn.get(turn.number)
            if known is None or (known[0] is not turn and known[0] != turn):
                known = self._drawn[turn.number] = (turn, list(_turn(turn)))
            shown += known[1]
        for notice in notices:
            shown += [_aside("· ", notice, "$secondary"), BLANK]
        if state.question:
            shown += _question(state.question)
        if error:
            shown += [BLANK, _aside("! ", error, "bold $error")]
        return shown


def _aside(mark: str, text: str, style: str) -> Paragraph:
    return Paragraph(Content.styled(text, style), Content.styled(mark, style))


def _turn(turn: Turn) -> Iterator[Paragraph]:
    yield Paragraph(muted(turn.question.text if turn.question else "You added a thought"), _MARGIN)
    if turn.answer:
        shown = "\n".join(turn.answer[:_ANSWER_CHARACTERS].split("\n")[:_ANSWER_LINES])
        hidden = len(turn.answer) - len(shown)
        rest = muted(f"… and {counted(hidden, 'more character')}" if hidden else "")
        yield Paragraph(Content.assemble(shown, rest), Content.styled("  › ", "$primary"))
    if heard := list(_heard(turn)):
        yield Paragraph(muted(" · ").join(heard), Content("    "))
    yield BLANK


def _heard(turn: Turn) -> Iterator[Content]:
    if turn.statements:
        added = Content.styled(f"+ {counted(len(turn.statements), 'statement')}", "$success")
        yield clickable(added, "screen.spec")
    elif turn.reply in _WITHOUT_STATEMENTS:
        yield muted(_WITHOUT_STATEMENTS[turn.reply])
    for dimension in DIMENSIONS:
        before, after = turn.before[dimension], turn.after[dimension]
        if before != after:
            move = f"{dimension.capitalize()} {before:.2f} → {after:.2f}"
            style = "$muted" if after < before else "$warning"
            yield clickable(Content.styled(move, style), f"screen.scores('{dimension}')")


def _question(question: Question) -> Iterator[Paragraph]:
    """Quotations come first, so that a long list never pushes the question out of view."""
    gap = Paragraph(Content(), rule=_RULE)
    for quote in question.quotes:
        numbered = quote.partition(". ")[0].isdigit()
        yield Paragraph(Content.styled(quote, "italic"), muted("" if numbered else "• "), _RULE)
    if question.quotes:
        yield gap
    yield Paragraph(Content.styled(question.text, "bold"), rule=_RULE)
    if question.author == "model":
        yield Paragraph(muted("The model wrote this question."), rule=_RULE)
    if question.reason:
        yield Paragraph(clickable(muted(question.reason), "screen.explain"), rule=_RULE)
    if question.choices or question.ideas:
        yield gap
    for number, choice in enumerate(question.choices, 1):
        action = f"screen.choose({number})"
        lead = clickable(Content.styled(f"{number}  ", "bold $accent"), action)
        yield Paragraph(clickable(Content(choice), action), lead, _RULE)
    if question.ideas:
        ideas = (
            clickable(Content.styled(idea, "$primary"), f"screen.idea({index})")
            for index, idea in enumerate(question.ideas)
        )
        yield Paragraph(muted(" · ").join(ideas), muted("Ideas  "), _RULE)
