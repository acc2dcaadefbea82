"""The questions that check what was heard: facts, pairs, hedges and the read-back."""

from collections.abc import Sequence

from withme_tui.core.interview import phrases, read_back
from withme_tui.core.interview.amending import amended
from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.interview.roles import foreseen
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.sentence import read
from withme_tui.core.language.signals import could_stand
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question, QuestionKind
from withme_tui.core.model.statements import Statement

_OMISSION_LENGTH = 60
_PAIR_WORDINGS = {
    "conflict": phrases.CONFLICT,
    "correction": phrases.CORRECTION,
    "related": phrases.RELATED,
}


def hedged(state: Interview) -> list[Statement]:
    return [s for s in state.live if s.hedged and s.role in ("requirement", "exclusion")]


def facts_question(state: Interview) -> Question:
    language = state.language
    are_all_ticked = all(fact.ticked for fact in state.proposed_facts)
    keep = phrases.KEEP_ALL if are_all_ticked else phrases.KEEP_TICKED
    return Question(
        text=phrases.CONFIRM_FACTS.said(language),
        kind="references",
        choices=_all((keep, phrases.KEEP_NONE), language),
        quotes=tuple(
            f"F{number}  {_fact_line(fact, language)}"
            for number, fact in enumerate(state.proposed_facts, 1)
        ),
        reason=phrases.CONFIRM_FACTS_REASON.said(language),
        why=phrases.REFERENCES_WHY.said(language),
    )


def fetch_question(state: Interview, links: tuple[str, ...]) -> Question:
    """The first choice declines, so that nothing is fetched by default."""
    return Question(
        text=phrases.FETCH.said(state.language),
        kind="references",
        check="fetch",
        choices=_all(phrases.FETCH_CHOICES, state.language),
        quotes=links,
        why=phrases.REFERENCES_WHY.said(state.language),
    )


def pair_question(state: Interview, pair: Conflict) -> Question:
    """Both versions, side by side. They are in the text too, so that the question stands alone."""
    language = state.language
    earlier, later = (state.statement(name) for name in pair.statements)
    wording, reason = _PAIR_WORDINGS[pair.kind], pair.reason
    if not pair.span_of(earlier) and (merged := amended(earlier, later)):
        reason = f"{reason} {phrases.WOULD_READ.said(language, text=merged)}".strip()
    first, second = (_clashing(statement, pair) for statement in (earlier, later))
    more = (_clashing(state.statement(c.statements[0]), c) for c in pair.twins(state.open_pairs))
    lines = [phrases.EARLIER_TOO.said(language, text=text) for text in more]
    opening, *rest = wording.said(language, earlier=first, later=second).split("\n")
    return Question(
        text="\n".join([opening, *lines, *rest]),
        kind="conflict" if pair.kind == "conflict" else "gap",
        dimension=later.dimension,
        check="pair",
        about=pair.statements,
        choices=_all(phrases.PAIR_CHOICES, language),
        quotes=() if pair.kind == "conflict" else (first, second),
        reason=reason,
        why=phrases.PAIR_WHY.said(language),
        wording=wording.en,
        author=pair.author,
    )


def hedge_question(state: Interview, kind: QuestionKind, dimension: Dimension) -> Question:
    """One question for all that is hedged, so that a habit of "maybe" does not eat the budget."""
    statements, language = hedged(state), state.language
    whole = in_context(statements[0])
    quoted = shorten(whole, phrases.HEDGE_QUOTE_LENGTH)
    text = phrases.HEDGE_ONE if len(statements) == 1 else phrases.HEDGE_MANY
    is_shown = len(statements) == 1 and quoted == whole
    return Question(
        text=text.said(language, text=quoted.rstrip(".。")),
        kind=kind,
        dimension=dimension,
        check="hedge",
        about=tuple(statement.id for statement in statements),
        choices=_all(phrases.HEDGE_CHOICES, language),
        quotes=() if is_shown else tuple(map(in_context, statements)),
        why=phrases.HEDGE_WHY.said(language),
        wording=text.en,
        importance=5,
    )


def anything_missed_question(state: Interview) -> Question:
    return Question(
        text=phrases.ANYTHING_MISSED.said(state.language),
        kind="gap",
        check="anything_missed",
        reason=phrases.ANYTHING_MISSED_REASON.said(state.language),
        why=phrases.ANYTHING_MISSED_WHY.said(state.language),
        importance=5,
    )


def validation_question(state: Interview, correcting: bool = False) -> Question:
    """The read-back: every line as it will be exported."""
    language, lines = state.language, read_back.lines(state)
    shown = (_read_back_line(line, language) for line in lines if not line.is_talk)
    return Question(
        text=(phrases.VALIDATION_CORRECT if correcting else phrases.VALIDATION).said(language),
        kind="validation",
        check="correction" if correcting else None,
        choices=_all(phrases.VALIDATION_CHOICES, language),
        quotes=(*shown, *_left_out(lines, language)),
        why=phrases.VALIDATION_WHY.said(language),
    )


def in_context(statement: Statement) -> str:
    """A statement with whatever it needs in order to be understood alone."""
    if statement.lead_in.endswith((":", "：")):
        return f"{statement.lead_in} {statement.quotation}"
    if statement.asked and statement.reading.label:
        return f"{statement.reading.label}: {statement.quotation}"
    return statement.quotation


def _clashing(statement: Statement, pair: Conflict) -> str:
    span = pair.span_of(statement)
    part = statement.text[slice(*span)] if span else ""
    return part if could_stand(read(part).tokens) else in_context(statement)


def _left_out(lines: Sequence[read_back.Line], language: str) -> tuple[str, ...]:
    """One row for all the talk that is left out, so that the lines stay readable."""
    omitted = dict.fromkeys(words for line in lines for p in line.proposals for words in p.omits)
    quoted = [f"{line.id} “{line.text}”" for line in lines if line.is_talk]
    quoted += (f"“{shorten(words, _OMISSION_LENGTH)}”" for words in omitted)
    return (phrases.OMITTED.said(language, words=" ".join(quoted)),) * bool(quoted)


def _read_back_line(line: read_back.Line, language: str) -> str:
    if any(proposal.kind == "compatible" for proposal in line.proposals):
        return f"{line.proposals[0].id} {line.text}"
    doubt = f" ({line.doubt})" if line.doubt else ""
    taken = phrases.read_as(line.supplement or line.role, line.strength, language)
    return f"{line.id} [{taken}] {line.text}{doubt}"


def _fact_line(fact: Fact, language: str) -> str:
    lead_in = f"{fact.lead_in} " if fact.lead_in.endswith((":", "：")) else ""
    taken = phrases.read_as(*foreseen(fact), language)
    mark = taken if fact.ticked else phrases.LEFT_OUT.said(language)
    return f"[{mark}] {lead_in}{fact.text} ({fact.source})"


def _all(choices: tuple[Phrase, ...], language: str) -> tuple[str, ...]:
    return tuple(choice.said(language) for choice in choices)
