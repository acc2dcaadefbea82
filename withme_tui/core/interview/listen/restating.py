"""Telling when an "as I said" or a follow-up's answer adds nothing, so a spec says it once."""

from collections.abc import Sequence

from withme_tui.core.interview.listen.remarks import substance
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.model.statements import Statement

_AS_I_SAID = Pattern(
    "(as|like|which) i (think i|believe i|have|just|already)? (said|mentioned|told you)"
    " (earlier|before|already)?",
    "as (stated|mentioned|above)",
)


def says_it_again(sentence: Sentence) -> bool:
    return _AS_I_SAID.fits(sentence)


def with_what_it_restates(statement: Statement, earlier: Sequence[Statement]) -> Statement:
    """Only when one earlier line has every word of it, each affirmed or denied alike."""
    own = _points(statement.sentence)
    same_role = (
        s for s in reversed(earlier) if s.role == statement.role and not s.reading.restates
    )
    first = next((s for s in same_role if own and own <= _points(s.sentence)), None)
    return statement.reread(restates=first.id) if first else statement


def _points(sentence: Sentence) -> set[tuple[str, bool]]:
    return {(token.stem, token.negated) for token in substance(sentence, _AS_I_SAID.find(sentence))}
