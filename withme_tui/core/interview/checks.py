"""The questions that check what was heard: facts, conflicts, hedges and the final validation."""

from withme_tui.core.interview import phrases
from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.language.clean import shorten
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question, QuestionKind
from withme_tui.core.model.statements import Statement

HEDGE, ANYTHING_MISSED, CORRECTION = "check:hedge", "check:missed", "check:correction"
_SUMMARY_LENGTH = 130


def hedged(state: Interview) -> list[Statement]:
    return [statement for statement in state.live if statement.hedged]


def facts_question(state: Interview) -> Question:
    language = state.language
    return Question(
        text=phrases.CONFIRM_FACTS.said(language),
        kind="references",
        choices=_all(phrases.CONFIRM_FACTS_CHOICES, language),
        quotes=tuple(
            f"F{number}  {fact.text} ({fact.source})"
            for number, fact in enumerate(state.proposed_facts, 1)
        ),
        reason=phrases.CONFIRM_FACTS_REASON.said(language),
        why=phrases.REFERENCES_WHY.said(language),
    )


def conflict_question(state: Interview, conflict: Conflict) -> Question:
    """The quotations are in the text too, so that the question stands alone."""
    earlier, later = (state.statement(name) for name in conflict.statements)
    return Question(
        text=phrases.CONFLICT.said(
            state.language, earlier=earlier.quotation, later=later.quotation
        ),
        kind="conflict",
        dimension=later.dimension,
        facet="conflict:" + ",".join(conflict.statements),
        choices=_all(phrases.CONFLICT_CHOICES, state.language),
        reason=conflict.reason,
        why=phrases.CONFLICT_WHY.said(state.language),
        wording=phrases.CONFLICT.en,
    )


def hedge_question(state: Interview, kind: QuestionKind, dimension: Dimension) -> Question:
    """One question for all that is hedged, so that a habit of "maybe" does not eat the budget."""
    statements, language = hedged(state), state.language
    quoted = shorten(statements[0].quotation, phrases.HEDGE_QUOTE_LENGTH)
    is_whole = (
        len(statements) == 1 and quoted == statements[0].quotation and not statements[0].asked
    )
    text = phrases.HEDGE_ONE if len(statements) == 1 else phrases.HEDGE_MANY
    return Question(
        text=text.said(language, text=quoted.rstrip(".。")),
        kind=kind,
        dimension=dimension,
        facet=HEDGE,
        choices=_all(phrases.HEDGE_CHOICES, language),
        quotes=() if is_whole else tuple(_whole(statement) for statement in statements),
        why=phrases.HEDGE_WHY.said(language),
        wording=text.en,
        importance=5,
    )


def anything_missed_question(state: Interview) -> Question:
    return Question(
        text=phrases.ANYTHING_MISSED.said(state.language),
        kind="gap",
        facet=ANYTHING_MISSED,
        reason=phrases.ANYTHING_MISSED_REASON.said(state.language),
        why=phrases.ANYTHING_MISSED_WHY.said(state.language),
        importance=5,
    )


def validation_question(state: Interview, correcting: bool = False) -> Question:
    language = state.language
    tentative = [phrases.VALIDATION_TENTATIVE.said(language, text=s.text) for s in hedged(state)]
    return Question(
        text=(phrases.VALIDATION_CORRECT if correcting else phrases.VALIDATION).said(language),
        kind="validation",
        facet=CORRECTION if correcting else "",
        choices=_all(phrases.VALIDATION_CHOICES, language),
        quotes=(*(_summary(state, dimension) for dimension in DIMENSIONS), *tentative),
        why=phrases.VALIDATION_WHY.said(language),
    )


def _summary(state: Interview, dimension: Dimension) -> str:
    language = state.language
    statements = [statement for statement in state.live if statement.dimension == dimension]
    gist = phrases.VALIDATION_NOTHING.said(language)
    if statements:
        gist = shorten(_whole(statements[0]), _SUMMARY_LENGTH)
    if len(statements) > 1:
        gist += phrases.VALIDATION_MORE.said(language, count=len(statements) - 1)
    return f"{phrases.named([dimension], language)}: {gist}"


def _whole(statement: Statement) -> str:
    return (
        f"{statement.reading.label}: {statement.quotation}"
        if statement.asked
        else statement.quotation
    )


def _all(choices: tuple[Phrase, ...], language: str) -> tuple[str, ...]:
    return tuple(choice.said(language) for choice in choices)
