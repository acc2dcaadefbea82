"""A small pattern language for the shape of a sentence, built on cues.

A pattern is a row of slots that must be filled in order:

    i|we ~3 @assume|take-it

`|` separates a slot's choices, a hyphen joins the words of a phrase, `@name` stands for a family of
wordings, and a slot that starts with `!` lists what must not come next. `~3` lets up to three words
of the same clause come between two slots, and `..3` any three words. `,` is the edge of a clause,
`^` the start of the sentence and `?` a question mark. A slot after `&` may be filled anywhere in
the sentence, by other words. Contractions are spelled out before matching.

Nothing is compiled and nothing backtracks, so loading is quick and matching is linear.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from sys import intern
from typing import Any, Generic, NamedTuple, TypeVar

import tomli

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.cues import CueIndex

Key = TypeVar("Key")
Span = tuple[int, int]
"""From one word up to, but not including, another."""

# Cues see only words, so each mark is given a word that no text has.
_MARKS = {",": "xxclause", "^": "xxstart", "?": "xxquestion"}
_REWRITES = (
    (r"\b(?:can't|cannot|cant)\b", "can not"),
    (r"\b(?:won't|wont)\b", "will not"),
    (r"n't\b|(?:(?<=\bdo)|(?<=\bdoes)|(?<=\bdid)|(?<=\bis))nt\b", " not"),
    (r"\b(?:i'm|im)\b", "i am"),
    (r"'re\b", " are"),
    (r"'ve\b", " have"),
    (r"'ll\b", " will"),
    (r"'d\b", " would"),
    (r"\blet's\b", "let us"),
    (r"\b(it|that|there|here|what|who|where)'s\b", r"\1 is"),
    (r"[,;:](?!\d)|[()—–|…]|\.\.\.|\s-+\s|--", f" {_MARKS[',']} "),
    (r"\?", f" {_MARKS['?']} "),
)


# A stem this short starts many unrelated words, so its `*` stands only for an ending.
_SHORT_STEM = 4
_ENDING = re.compile(r"e?[sd]?|[bdgmnptk]?(?:ed|ing|er|est)s?|l?y|ful|i(?:es|ed|er)")


class _Slot(NamedTuple):
    link: str
    """`~`, `..` or `&`."""
    gap: int
    forbids: bool
    choices: tuple[str, ...]


class Reading(Generic[Key]):
    """What a grammar found in one sentence."""

    def __init__(self, places: Mapping[str, list[Span]]) -> None:
        self._places = places
        self.matches: list[tuple[Key, tuple[Span, ...]]] = []
        """Each pattern's key with the spans of its slots, once for every place it fits."""

    def where(self, choice: str) -> list[Span]:
        """Every place where a watched family, or a mark, occurs."""
        return self._places.get(choice, [])

    def clause_around(self, word: int) -> Span:
        edges = [start for start, _ in self.where(",")]
        before = max((edge for edge in edges if edge <= word), default=0)
        return before, min((edge for edge in edges if edge > word), default=edges[-1])


class Grammar(Generic[Key]):
    """Patterns, each pointing at a key, and families to `watch` for wherever they stand.

    >>> grammar = Grammar({"guess": "guess* take-it"}, [("premise", "i|we ~2 @guess")])
    >>> [key for key, _ in grammar.read("I'm only guessing.").matches]
    ['premise']
    >>> grammar.read("I know what you are guessing.").matches
    []
    """

    def __init__(
        self,
        families: Mapping[str, str],
        patterns: Iterable[tuple[Key, str]],
        watch: Iterable[str] = (),
    ) -> None:
        self._patterns = [(key, _slots(pattern)) for key, pattern in patterns]
        self._opened_by: dict[str, list[int]] = defaultdict(list)
        choices = {f"@{name}" for name in watch} | set(_MARKS)
        for number, (_, slots) in enumerate(self._patterns):
            choices.update(*(slot.choices for slot in slots))
            for choice in slots[0].choices:
                self._opened_by[choice].append(number)
        # A cue that serves many families is still looked for only once.
        served: dict[str, set[str]] = defaultdict(set)
        for choice in choices:
            for cue in _cues(choice, families):
                served[cue].add(choice)
        self._index = CueIndex((tuple(sorted(keys)), cue) for cue, keys in served.items())

    def read(self, sentence: str) -> Reading[Key]:
        places: dict[str, list[Span]] = defaultdict(list)
        for hit in self._index.find(_spelled_out(sentence)):
            for choice in () if _is_another_word(hit.cue, hit.matched) else hit.key:
                places[choice].append((hit.start, hit.end))
        reading: Reading[Key] = Reading(places)
        present = set(places)
        for number in sorted({n for choice in present for n in self._opened_by.get(choice, ())}):
            key, slots = self._patterns[number]
            if _could_fill(slots, present):
                reading.matches += [(key, spans) for spans in _fillings(slots, places)]
        return reading


def load_wording(name: str) -> dict[str, Any]:
    """One of the tables in the `wording` folder."""
    table = Path(__file__).with_name("wording") / f"{name}.toml"
    return tomli.loads(table.read_text("utf-8"))


def _spelled_out(sentence: str) -> str:
    text = straighten(sentence).lower()
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return f"{_MARKS['^']} {_MARKS[',']} {text} {_MARKS[',']}"


def _is_another_word(cue: str, matched: str) -> bool:
    """
    >>> [_is_another_word("win*", word) for word in ("wins", "winning", "window")]
    [False, False, True]
    """
    stem = cue.removesuffix("*")
    return stem != cue and len(stem) <= _SHORT_STEM and not _ENDING.fullmatch(matched, len(stem))


def _slots(pattern: str) -> list[_Slot]:
    slots: list[_Slot] = []
    link, gap = "~", 0
    for part in pattern.split():
        if part.startswith(("~", "..", "&")):
            link, gap = part.rstrip("0123456789"), int(part.lstrip("~.&") or 0)
            continue
        choices = tuple(map(intern, dict.fromkeys(part.removeprefix("!").split("|"))))
        slots.append(_Slot(link, gap, part[0] == "!", choices))
        link, gap = "~", 0
    return slots


def _cues(choice: str, families: Mapping[str, str]) -> Iterator[str]:
    if choice.startswith("@"):
        for member in families[choice[1:]].split():
            yield from _cues(member, families)
    else:
        yield " ".join(_MARKS.get(word, word) for word in choice.replace("^", "^-,").split("-"))


def _could_fill(slots: list[_Slot], present: set[str]) -> bool:
    # This runs for most patterns in every sentence, and a plain loop is quicker than `all`.
    for _, _, forbids, choices in slots:
        if not forbids and present.isdisjoint(choices):
            return False
    return True


def _fillings(slots: list[_Slot], places: Mapping[str, list[Span]]) -> Iterable[tuple[Span, ...]]:
    """The ways to fill the slots: the tightest one for each word at which a match can end."""
    edges = {start for start, _ in places[","]}
    ending_at: dict[int, tuple[Span, ...]] = {}
    for position, slot in enumerate(slots):
        found = sorted(span for choice in slot.choices for span in places.get(choice, ()))
        if position == 0:
            ending_at = {span[1]: (span,) for span in reversed(found)}
        elif slot.forbids:
            barred = {start for start, _ in found}
            ending_at = {end: spans for end, spans in ending_at.items() if end not in barred}
        elif slot.link == "&":
            ending_at = {
                end: (*spans, other)
                for end, spans in ending_at.items()
                if (other := next((span for span in found if _is_apart(span, spans)), None))
            }
        else:
            ending_at = {
                span[1]: (*before, span)
                for span in reversed(found)
                if (before := _reaching(span[0], slot, ending_at, edges))
            }
        if not ending_at:
            break
    return ending_at.values()


def _is_apart(span: Span, others: tuple[Span, ...]) -> bool:
    return all(span[1] <= start or end <= span[0] for start, end in others)


def _reaching(
    start: int, slot: _Slot, ending_at: Mapping[int, tuple[Span, ...]], edges: set[int]
) -> tuple[Span, ...]:
    """The nearest partial match that ends within the slot's gap of `start`."""
    for end in range(start, start - slot.gap - 1, -1):
        if end < start and end in edges and slot.link == "~":
            break
        if end in ending_at:
            return ending_at[end]
    return ()
