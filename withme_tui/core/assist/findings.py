"""Reading a model's JSON about the ledger. What the person's words do not bear out is dropped."""

from collections.abc import Iterator, Sequence

from pydantic import ValidationError

from withme_tui.core.assist.faithfulness import is_faithful_gloss, is_faithful_rewording, is_foreign
from withme_tui.core.assist.questions import flaw_in, is_same, one_line, tidied
from withme_tui.core.frozen import Json
from withme_tui.core.language.clean import shorten, straighten
from withme_tui.core.language.words import words
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Proposal
from withme_tui.core.model.statements import Statement
from withme_tui.core.model.turns import Trait

_LONGEST_REASON, _LONGEST_LABEL, _LONGEST_TRAIT = 160, 40, 140
_SHORTEST_QUOTATION = 6
_REQUIREMENTS = ("functional", "data", "non_functional", "acceptance")


def glosses_in(data: Json, said: Sequence[Statement]) -> dict[str, str]:
    """An English version for each statement that got a faithful one."""
    return {
        statement.id: gloss
        for entry in _entries(data, "glosses")
        if (statement := _named(entry, "statement", said))
        and is_faithful_gloss(statement.text, gloss := one_line(entry.get("english")))
    }


def traits_in(data: Json, said: Sequence[Statement]) -> tuple[Trait, ...]:
    """The traits whose quotation the person really said, one for each statement at most."""
    found: dict[str, Trait] = {}
    for entry in _entries(data, "traits"):
        quoted = _folded(tidied(entry.get("quotation")).rstrip(".。"))
        statement = next((s for s in said if quoted in _folded(s.text)), None)
        text = shorten(one_line(entry.get("text")), _LONGEST_TRAIT)
        if not statement or not words(text) or len(quoted) < _SHORTEST_QUOTATION:
            continue
        fields = {"text": text, "quotation": statement.text, "turn": statement.turn}
        try:
            trait = Trait.model_validate(entry | fields | {"author": "model"})
        except ValidationError:
            continue
        if 0 < trait.confidence <= 1:
            found.setdefault(statement.id, trait)
    return tuple(found.values())


def proposals_in(data: Json, said: Sequence[Statement], seen: Interview) -> tuple[Proposal, ...]:
    """What the model would put to the person. They get their ids on joining the interview."""
    return (*_conflicts(data, seen), *_rewordings(data, said), *_facets(data, said, seen))


def _conflicts(data: Json, seen: Interview) -> Iterator[Proposal]:
    for entry in _entries(data, "conflicts"):
        first, second = (_named(entry, key, seen.live) for key in ("first", "second"))
        reason = shorten(one_line(entry.get("reason")), _LONGEST_REASON)
        if first and second and first != second and words(reason):
            pair = sorted((first, second), key=seen.statements.index)
            yield _about(pair, kind="conflict", text=reason)


def _rewordings(data: Json, said: Sequence[Statement]) -> Iterator[Proposal]:
    # Crisper words would turn a "maybe" into a promise.
    firm = [
        s
        for s in said
        if s.reading.section in _REQUIREMENTS
        and not (s.hedged or s.rewording or is_foreign(s.text))
    ]
    for entry in _entries(data, "rewordings"):
        statement, text = _named(entry, "statement", firm), one_line(entry.get("text"))
        if statement and is_faithful_rewording(statement.text, text):
            yield _about([statement], kind="rewording", text=text)


def _facets(data: Json, said: Sequence[Statement], seen: Interview) -> Iterator[Proposal]:
    for entry in _entries(data, "topics")[:1]:
        statement, question = _named(entry, "statement", said), tidied(entry.get("question"))
        label, dimension = tidied(entry.get("label")), entry.get("dimension")
        is_sound = dimension in DIMENSIONS and words(label) and len(label) <= _LONGEST_LABEL
        is_new = not any(is_same(label, facet.label) for facet in seen.facets)
        if statement and is_sound and is_new and not flaw_in(question, seen):
            yield _about([statement], kind="facet", text=question, label=label, dimension=dimension)


def _about(statements: Sequence[Statement], **fields: object) -> Proposal:
    names, quotes = zip(*((s.id, s.text) for s in statements), strict=True)
    return Proposal.model_validate({"statements": names, "quotes": quotes, **fields})


def _entries(data: Json, key: str) -> list[Json]:
    entries = data.get(key)
    return [e for e in entries if isinstance(e, dict)] if isinstance(entries, list) else []


def _named(entry: Json, key: str, among: Sequence[Statement]) -> Statement | None:
    name = one_line(entry.get(key)).upper()
    return next((statement for statement in among if statement.id == name), None)


def _folded(text: str) -> str:
    return " ".join(straighten(text).casefold().split())
