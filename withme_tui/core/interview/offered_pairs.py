"""A model's or an agent's word on two statements: that they conflict, or that both can hold."""

from collections.abc import Sequence

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.omissions import run_of
from withme_tui.core.interview.open_questions import pair_id
from withme_tui.core.language.sentence import Token, read
from withme_tui.core.language.signals import could_stand
from withme_tui.core.model.conflicts import Conflict, Span
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Proposal


def with_conflict(state: Interview, proposal: Proposal, clashing: Sequence[str]) -> Interview:
    if len(proposal.statements) != 2:
        raise WithmeError("A conflict is between two different statements.")
    earlier, later = proposal.statements
    if any(state.statement(name).author != "person" for name in (earlier, later)):
        raise WithmeError("A conflict is between the person's own statements. Ask them instead.")
    known = [c for c in state.conflicts if set(c.statements) == {earlier, later}]
    if any(conflict.resolved for conflict in known):
        raise WithmeError("The person has settled that pair.")
    if any(conflict.kind == "conflict" for conflict in known):
        raise WithmeError("That conflict is known already.")
    spans = _spans(clashing, [state.statement(name).text for name in (earlier, later)])
    conflict = Conflict(
        statements=(earlier, later), reason=proposal.text, spans=spans, author=proposal.author
    )
    return state.but(conflicts=(*(c for c in state.conflicts if c not in known), conflict))


def as_compatible(state: Interview, proposal: Proposal) -> Proposal:
    """Only a guess of withme's can be waved through, and the person still has the last word."""
    guessed = (pair for pair in state.open_conflicts if pair.author == "withme")
    pair = next((p for p in guessed if set(p.statements) == set(proposal.statements)), None)
    if pair is None:
        raise WithmeError("It needs the two statements of a conflict that withme suspects.")
    return proposal.but(role=None, strength=None, subject="", settles=(pair_id(pair),))


def _spans(clashing: Sequence[str], texts: Sequence[str]) -> tuple[Span, ...]:
    """A statement is asked about whole unless one quotation is plainly a part of it."""
    return tuple(
        next(filter(None, (_span(words, text) for words in clashing)), (0, len(text)))
        for text in texts
    )


def _span(words: str, text: str) -> Span | None:
    sentence = read(text)
    run = run_of(words, sentence)
    if not run:
        return None
    before = [token for token in sentence.tokens if token.end <= run[0].start]
    after = [token for token in sentence.tokens if token.start >= run[-1].end]
    # Parted from its "not", either piece would say the opposite.
    if _leans_on_a_denial(run) or _leans_on_a_denial(after):
        return None
    if not could_stand(run):
        return (run[0].start, run[-1].end) if could_stand([*before, *after]) else None
    # A scrap that could not stand alone is asked about together with the part.
    start = run[0].start if could_stand(before) else 0
    return start, run[-1].end if could_stand(after) else len(text)


def _leans_on_a_denial(tokens: Sequence[Token]) -> bool:
    first = next((token for token in tokens if token.denies or token.is_keyword), None)
    return first is not None and first.negated and not first.denies
