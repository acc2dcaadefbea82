"""What an answer to a "why" question shows about the person."""

from collections.abc import Iterable
from typing import Literal

from withme_tui.core.language.clean import shorten
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.model.statements import Statement
from withme_tui.core.model.turns import Trait

_LONG_ANSWER = 50
_TRAIT_LENGTH = 140
_SIGNALLED, _EXPLAINED, _IMPLIED, _HEDGE_COSTS = 0.8, 0.7, 0.5, 0.2
_EXPLAINS = Pattern(
    "because|cos|so-that|since|the-reason|in-order-to|otherwise|that-is-why|due-to",
    "から です|だ|$",
    "ので|ため|なぜなら|因为",
)
_OPENS_WITH_BECAUSE = Pattern("^ well? ,? because {reason: ...} $")
_KINDS: dict[Literal["value", "preference", "policy"], Pattern] = {
    "policy": Pattern(
        "i|we _? always|never|refuse", "policy|as-a-rule|our-rule|not-allowed", "方針|必ず|絶対に"
    ),
    "preference": Pattern(
        "prefer|rather", "i|we (_|do not)? like|love|hate|dislike", "好き|嫌い|方がいい"
    ),
    "value": Pattern(
        "matter|important|believe|value|trust|fair|fairness|deserve",
        "care _? about",
        "大切|大事|重視|信頼",
    ),
}


def is_real_answer(text: str) -> bool:
    """
    >>> is_real_answer("Because we lost a client"), is_real_answer("It just is")
    (True, False)
    """
    return len(text) > _LONG_ANSWER or _EXPLAINS.fits(read(text))


def traits_in(statements: Iterable[Statement]) -> list[Trait]:
    """A trait for each sentence that signals one. A real answer with no signal is a motivation."""
    traits = [_trait(statement) for statement in statements]
    return [trait for trait in traits if trait.confidence > _IMPLIED] or traits[:1]


def _trait(statement: Statement) -> Trait:
    sentence, opening = statement.sentence, _OPENS_WITH_BECAUSE.first(read(statement.text))
    kind = next((kind for kind, cue in _KINDS.items() if cue.fits(sentence)), None)
    confidence = _SIGNALLED if kind else _EXPLAINED if _EXPLAINS.fits(sentence) else _IMPLIED
    return Trait(
        kind=kind or "motivation",
        text=shorten(opening["reason"] if opening else statement.text, _TRAIT_LENGTH),
        quotation=statement.text,
        confidence=round(confidence - _HEDGE_COSTS * statement.hedged, 2),
        turn=statement.turn,
    )
