"""Reading a model's reply as the actions that an agent would send. The door checks them after."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from withme_tui.core.assist.prompts import MOST_QUESTIONS, MOST_WORDS
from withme_tui.core.frozen import Json
from withme_tui.core.interview.guest_questions import asks_several, was_asked
from withme_tui.core.interview.offers import MOST_AT_ONCE, one_line
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.scripts import is_japanese
from withme_tui.core.language.sentence import read
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Ask, Offer
from withme_tui.core.model.statements import SUPPLEMENTS
from withme_tui.core.model.turns import Trait
from withme_tui.core.secrets.masking import masked

_FEWEST_WORDS, _LONGEST_WORD = 3, 40
# Segmenting counts each particle and ending as a word, and a model counts loosely.
_WORD_ALLOWANCE = {False: 1.2, True: 2.0}
_LONGEST_REASON, _LONGEST_TRAIT, _SHORTEST_QUOTATION = 200, 140, 6
_MOST_CONFLICTS = 3
_NOT_PROSE = ("{", "}", "<", "|", "**", "://")


class Advice(NamedTuple):
    """What one request came to."""

    basis: Interview
    """The interview that the model was shown."""
    questions: tuple[Ask, ...]
    offers: tuple[Offer, ...]
    glosses: Mapping[str, str]
    traits: tuple[Trait, ...]
    is_sound: bool
    """Nothing in it shows that the model failed to follow the task."""
    is_review: bool = False


def advice_in(data: Json, basis: Interview, seen: Interview) -> Advice:
    """A reply that is partly nonsense comes from a model too weak to trust with the rest."""
    drafted = [_question(entry) for entry in _entries(data, "questions")][:MOST_QUESTIONS]
    questions = tuple(ask for ask in drafted if _is_fit(ask, basis))
    entries = [*_entries(data, "conflicts")[:_MOST_CONFLICTS], *_entries(data, "lines")]
    shown = {statement.id for statement in seen.live}
    supplements = _entries(data, "supplements")
    cited = [set(_names(entry)) for entry in (*entries, *supplements)]
    is_sound = (
        bool(lists := [key for key in ("questions", "conflicts", "lines") if key in data])
        and all(data[key] in (_entries(data, key), None) for key in lists)
        and all(_is_coherent(ask, seen) for ask in drafted)
        and (bool(questions) or not drafted)
        and all(names and names <= shown for names in cited)
    )
    offers = [offer for entry in entries for offer in _offers(entry, seen)]
    offers += [
        Offer(kind=kind, text=_text(entry, "text"), statements=_names(entry))
        for entry in supplements
        for kind in SUPPLEMENTS
        if kind == _text(entry, "kind").lower()
    ]
    offers += [Offer(kind="compatible", statements=_names(e)) for e in _entries(data, "compatible")]
    irrelevant = {_text(entry, "facet") for entry in _entries(data, "irrelevant")}
    if facets := tuple(f.id for f in seen.facets if f.id in irrelevant):
        offers.append(Offer(kind="irrelevant", settles=facets))
    glosses = {
        _text(entry, "statement").upper(): _text(entry, "english")
        for entry in _entries(data, "glosses")
    }
    traits = tuple(_traits(data, seen))
    return Advice(basis, questions, tuple(offers[:MOST_AT_ONCE]), glosses, traits, is_sound)


def distrusted(advice: Advice) -> Advice:
    """Its questions may still be picked from the drafts, but their answers must close no topic."""
    questions = tuple(ask.but(facet="", label="", ideas=()) for ask in advice.questions)
    return advice._replace(questions=questions, offers=(), traits=(), is_sound=False)


def recommendation_in(data: Json) -> tuple[str, str]:
    """The recommended answer and its reason, or two empty strings."""
    answer, reason = _text(data, "recommendation"), _text(data, "reason")
    is_fit = (
        read(answer).words and not read(answer).is_question and len(answer) <= 2 * _LONGEST_REASON
    )
    return (answer, shorten(reason, 2 * _LONGEST_REASON)) if is_fit and reason else ("", "")


def _question(entry: Json) -> Ask:
    dimension = _text(entry, "dimension").lower()
    return Ask(
        text=_text(entry, "text"),
        dimension=next((known for known in DIMENSIONS if known == dimension), None),
        facet=_text(entry, "facet"),
        label=_text(entry, "label"),
        why=shorten(_text(entry, "why"), _LONGEST_REASON),
        ideas=tuple(idea.rstrip(".。") for idea in _texts(entry, "ideas") if "?" not in idea),
        author="model",
    )


def _is_fit(ask: Ask, state: Interview) -> bool:
    """An agent's question is put with a warning. Nobody is there to warn a model."""
    sentence = read(ask.text)
    names = {statement.id.lower() for statement in state.statements}
    return (
        ask.text.endswith(("?", "？"))
        and _FEWEST_WORDS
        <= len(sentence.words)
        <= MOST_WORDS * _WORD_ALLOWANCE[sentence.is_unspaced]
        and all(len(word) <= _LONGEST_WORD and word not in names for word in sentence.words)
        and not any(mark in ask.text for mark in _NOT_PROSE)
        and is_japanese(ask.text) == (state.language == "ja")
        and not asks_several(ask.text)
        and not was_asked(state, ask.text)
    )


def _is_coherent(ask: Ask, seen: Interview) -> bool:
    facets = {facet.id: facet.dimension for facet in seen.facets}
    return ask.dimension is not None and (not ask.facet or facets.get(ask.facet) == ask.dimension)


def _offers(entry: Json, seen: Interview) -> Iterator[Offer]:
    names = _names(entry)
    if "reason" in entry:
        reason = shorten(_text(entry, "reason"), _LONGEST_REASON)
        clashing = tuple(_texts(entry, "clashing"))
        yield Offer(kind="conflict", statements=names, text=reason, clashing=clashing)
        return
    role = _text(entry, "role").lower() or None
    if role == "talk":
        yield Offer(kind="talk", statements=names)
        return
    facets = {facet.id for facet in seen.facets}
    with suppress(ValidationError):
        reading = Offer.model_validate(
            {
                "kind": "reading",
                "statements": names,
                "role": role,
                "strength": _text(entry, "strength").lower() or None
                if role == "requirement"
                else None,
                "subject": _text(entry, "subject"),
                "settles": [name for name in _texts(entry, "settles") if name in facets],
            }
        )
        text = _text(entry, "text")
        omits = tuple(_texts(entry, "omits"))
        yield reading.but(kind="requirement", text=text, omits=omits) if text else reading


def _traits(data: Json, seen: Interview) -> Iterator[Trait]:
    """Those whose quotation the person really said."""
    said = [statement for statement in seen.live if statement.turn == len(seen.turns)]
    for entry in _entries(data, "traits"):
        quoted = _text(entry, "quotation").rstrip(".。").casefold()
        statement = next((s for s in said if quoted in s.text.casefold()), None)
        text = shorten(_text(entry, "text"), _LONGEST_TRAIT)
        if statement and text and len(quoted) >= _SHORTEST_QUOTATION:
            fields = {"text": text, "quotation": statement.text, "turn": statement.turn}
            with suppress(ValidationError):
                trait = Trait.model_validate(entry | fields | {"author": "model"})
                if 0 < trait.confidence <= 1:
                    yield trait


def _entries(data: Json, key: str) -> list[Json]:
    entries = data.get(key)
    return [e for e in entries if isinstance(e, dict)] if isinstance(entries, list) else []


def _names(entry: Json) -> tuple[str, ...]:
    return tuple(name.upper() for name in _texts(entry, "statements"))


def _text(entry: Json, key: str) -> str:
    return _plain(entry.get(key))


def _texts(entry: Json, key: str) -> list[str]:
    values = entry.get(key)
    return list(filter(None, map(_plain, values))) if isinstance(values, list) else []


def _plain(value: object) -> str:
    return masked(one_line(value)).text if isinstance(value, str) else ""
