"""The conversation as paragraphs: past turns, then notices, then the question."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from withme_tui.core.app.stages import Stage, confirming_choice, stage_of
from withme_tui.core.interview.listen.receipt import receipt
from withme_tui.core.language.inflect import counted
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.turns import Reply, Turn
from withme_tui.ui.drawing.text import clickable, muted
from withme_tui.ui.interview.speech import (
    GAP,
    MARGIN,
    RULE,
    WELCOME,
    answer,
    choice,
    marked,
    quoted,
    sent,
)
from withme_tui.ui.widgets.reader import BLANK, Paragraph

_WITHOUT_STATEMENTS: dict[Reply, str] = {
    "none": "does not apply",
    "no_preference": "left to the builder",
    "unknown": "left open",
    "noise": "nothing to record",
    "skipped": "skipped",
}
_OPENS: dict[Stage, str] = {
    "facts": "Ctrl+O opens them as a list to tick.",
    "read_back": "Ctrl+O opens the read-back, to correct it line by line.",
}


class Conversation:
    """Remembers each turn's paragraphs, so that a new turn costs the same however late it is."""

    def __init__(self) -> None:
        self._drawn: dict[int, tuple[Turn, list[Paragraph]]] = {}

    def paragraphs(
        self, state: Interview, notices: Sequence[str] = (), error: str = ""
    ) -> list[Paragraph]:
        shown = self._past(state)
        advice = state.question.recommendation if state.question else ""
        # A recommendation stands beneath its question.
        for notice in (text for text in notices if not advice or advice not in text):
            shown += [marked("· ", notice, "$secondary"), BLANK]
        if state.question:
            shown += _question(state, state.question)
        if error:
            shown += [BLANK, marked("! ", error, "bold $error")]
        return shown

    def waiting(self, state: Interview, answers: Sequence[str], progress: str) -> list[Paragraph]:
        """While a step takes its time: what was sent, and what is happening to it."""
        question = state.question.text if state.question else ""
        return [*self._past(state, is_open=False), *sent(question, answers, progress)]

    def _past(self, state: Interview, is_open: bool = True) -> list[Paragraph]:
        shown = [] if state.turns else [*WELCOME]
        for turn in state.turns[:-1] if is_open else state.turns:
            known = self._drawn.get(turn.number)
            if known is None or (known[0] is not turn and known[0] != turn):
                known = self._drawn[turn.number] = (turn, list(_turn(turn, _counted(turn))))
            shown += known[1]
        if is_open and state.turns:
            shown += _turn(state.turns[-1], _receipt(state))
        return shown


def _turn(turn: Turn, reading: Content) -> Iterator[Paragraph]:
    yield Paragraph(muted(turn.question.text if turn.question else "You added a thought"), MARGIN)
    if turn.answer:
        yield answer(turn.answer)
    if heard := [piece for piece in (reading, muted(" · ").join(_moves(turn))) if piece]:
        yield Paragraph(Content("  ").join(heard), Content("    "))
    yield BLANK


def _receipt(state: Interview) -> Content:
    if text := receipt(state):
        return clickable(Content.styled(text, "$success"), "screen.heard")
    return _counted(state.turns[-1])


def _counted(turn: Turn) -> Content:
    if turn.statements:
        return clickable(muted(f"+ {counted(len(turn.statements), 'statement')}"), "screen.spec")
    return muted(_WITHOUT_STATEMENTS.get(turn.reply, ""))


def _moves(turn: Turn) -> Iterator[Content]:
    for dimension in DIMENSIONS:
        before, after = turn.before[dimension], turn.after[dimension]
        if before != after:
            move = f"{dimension.capitalize()} {before:.2f} → {after:.2f}"
            style = "$muted" if after < before else "$warning"
            yield clickable(Content.styled(move, style), f"screen.scores('{dimension}')")


def _question(state: Interview, question: Question) -> Iterator[Paragraph]:
    """Quotations come first, so that a long list never pushes the question out of view."""
    quotes, asked = question.quotes, question.text
    if question.check == "pair":
        *versions, asked = asked.split("\n")
        yield from (Paragraph(Content(version), rule=RULE) for version in versions)
        quotes = tuple(quote for quote in quotes if quote not in question.text)
    yield from map(quoted, quotes)
    if quotes or asked != question.text:
        yield GAP
    yield Paragraph(Content.styled(asked, "bold"), rule=RULE)
    if question.author in ("model", "agent"):
        yield Paragraph(muted(f"Asked by the {question.author}."), rule=RULE)
    if question.reason:
        yield Paragraph(clickable(muted(question.reason), "screen.explain"), rule=RULE)
    if opens := _OPENS.get(stage_of(state)):
        yield Paragraph(clickable(Content.styled(opens, "$accent"), "screen.spec"), rule=RULE)
    if question.recommendation:
        advice = Content.styled(question.recommendation, "$primary")
        reason = muted(f"  {question.recommendation_reason}")
        yield from (GAP, Paragraph(advice + reason, muted("Recommended  "), RULE))
        yield Paragraph(muted("Say “go with that” to take it."), Content(" " * 13), RULE)
    if question.choices or question.ideas:
        yield GAP
    for number, text in enumerate(question.choices, 1):
        yield choice(number, text, "Ctrl+Y" * (number == confirming_choice(state)))
    if question.ideas:
        ideas = (
            clickable(Content.styled(idea, "$primary"), f"screen.idea({index})")
            for index, idea in enumerate(question.ideas)
        )
        yield Paragraph(muted(" · ").join(ideas), muted("Ideas  "), RULE)
