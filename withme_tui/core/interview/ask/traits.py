"""What an answer to a "why" question shows about the person."""

import re
from collections.abc import Iterable
from typing import Literal

from withme_tui.core.language.clean import shorten, straighten
from withme_tui.core.model.statements import Statement
from withme_tui.core.model.turns import Trait

_LONG_ANSWER = 50
_TRAIT_LENGTH = 140
_SIGNALLED, _EXPLAINED, _IMPLIED, _HEDGE_COSTS = 0.8, 0.7, 0.5, 0.2
_EXPLAINS = re.compile(
    r"\b(?:because|so that|since|the reason|in order to|otherwise|that's why|due to)\b"
    r"|から(?:です|だ|。|$)|ので|ため|なぜなら|因为",
    re.IGNORECASE,
)
_KINDS: dict[Literal["value", "preference", "policy"], re.Pattern[str]] = {
    "policy": re.compile(
        r"\b(?:(?:i|we) (?:\w+ )?(?:always|never|refuse)|policy|as a rule|our rule|not allowed)\b"
        r"|方針|必ず|絶対に",
        re.IGNORECASE,
    ),
    "preference": re.compile(
        r"\b(?:prefer|rather|(?:i|we) (?:\w+ |don't )?(?:like|love|hate|dislike))\b|好き|嫌い"
        r"|方がいい",
        re.IGNORECASE,
    ),
    "value": re.compile(
        r"\b(?:matters?|important|care (?:\w+ )?about|believe|value|trust|fair(?:ness)?"
        r"|deserves?)\b"
        r"|大切|大事|重視|信頼",
        re.IGNORECASE,
    ),
}


def is_real_answer(text: str) -> bool:
    """
    >>> is_real_answer("Because we lost a client"), is_real_answer("It just is")
    (True, False)
    """
    return len(text) > _LONG_ANSWER or bool(_EXPLAINS.search(straighten(text)))


def traits_in(statements: Iterable[Statement]) -> list[Trait]:
    """A trait for each sentence that signals one. A real answer with no signal is a motivation."""
    traits = [_trait(statement) for statement in statements]
    return [trait for trait in traits if trait.confidence > _IMPLIED] or traits[:1]


def _trait(statement: Statement) -> Trait:
    text = straighten(statement.sentence.text)
    kind = next((kind for kind, cue in _KINDS.items() if cue.search(text)), None)
    confidence = _SIGNALLED if kind else _EXPLAINED if _EXPLAINS.search(text) else _IMPLIED
    return Trait(
        kind=kind or "motivation",
        text=shorten(re.sub(r"(?i)^\W*(?:well\W+)?because\s+", "", statement.text), _TRAIT_LENGTH),
        quotation=statement.text,
        confidence=round(confidence - _HEDGE_COSTS * statement.hedged, 2),
        turn=statement.turn,
    )
