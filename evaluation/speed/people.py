"""Who answers, and the text that they bring."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import Any

from tests.owners import PROJECTS, Owner

FACTS: list[str] = [fact for project in PROJECTS for fact in project["hidden"] if len(fact) < 90]

_NOUNS = """reception diary surgery reminder postcode holiday telephone laptop printer insurance
evening parking referral deposit morning weekend signature cupboard training handover corridor
stairs poster lunch winter invoice drawer kettle window bench ladder folder stamp pencil""".split()
_seeds = count()


def reply(owner: Owner, kind: str, choices: Sequence[str]) -> dict[str, Any]:
    """The request that answers a question: accept a read-back, keep both of a pair, or talk."""
    if choices:
        return {"op": "answer", "choice": 1 if kind == "validation" else len(choices)}
    request: dict[str, Any] = owner.reply(kind)
    return request


def unseen(said: Sequence[str] = FACTS) -> Iterator[str]:
    """Real sentences with two nouns added, so that no cache and no rule takes one for a repeat."""
    random = Random(next(_seeds))
    while True:
        yield f"{random.choice(said).rstrip('.')} for the {' '.join(random.sample(_NOUNS, 2))}."
