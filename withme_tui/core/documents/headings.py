"""What a heading says of the text under it. Only a whole heading counts, never a word in one."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple
from unicodedata import normalize

import tomli

from withme_tui.core.model.statements import STRENGTHS, Role, Strength

_LONGEST = 120
_NUMBERING = re.compile(
    r"^\W*(?:\d{1,2}(?:\.\d{1,2})*[.)．]?\s+|\d{1,2}[.．]|[A-Z][.)]\s|[IVX]+\.\s)"
)
_FOR_THE_PRODUCT = re.compile(r"(?i) for (?:the|this|our) (?:app|site|website|system|product)\b")
_REMARK = re.compile(r"[()\[\]（）:：]|\s[-–—]\s")
_JOINER = re.compile(r"[,/&、・]|\b(?:and|or)\b", re.IGNORECASE)


class Meaning(NamedTuple):
    """What structure says. With nothing set, the heading is a general one, like "Features"."""

    role: Role | None = None
    strength: Strength | None = None
    facet: str = ""
    paperwork: bool = False
    """About the document or the meeting, not about the product."""
    lists_work: bool = False
    """It stands over what is wanted, as "Requirements" does, and leaves the rest to the words."""
    introduces: bool = False
    """What stands under it is background, unless it asks for something."""

    @property
    def is_rank(self) -> bool:
        """Whether it says how much something is wanted, or that it is not."""
        return self.role in ("requirement", "exclusion")


class _Names(NamedTuple):
    exact: dict[str, Meaning]
    loose: dict[str, Meaning]
    filler: frozenset[str]
    endings: tuple[str, ...]
    ranks: dict[str, Meaning]
    columns: dict[str, str]
    words: dict[str, frozenset[str]]


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> Meaning | None:
    """
    >>> meaning_of("3. Rejected ideas").role, meaning_of("Photos (nice to have)").strength
    ('exclusion', 'could')
    >>> meaning_of("Deferred payments"), meaning_of("What we don't want to lose")
    (None, None)
    """
    if len(heading) > _LONGEST:
        return None
    heading = _FOR_THE_PRODUCT.sub("", _NUMBERING.sub("", heading))
    if whole := _named(heading):
        return whole
    first, *remarks = _REMARK.split(heading)
    main = _all_named(first)
    # After a name of the writer's own, only a priority counts: "Payments (background)" is a job.
    ranks = (m for m in map(_all_named, remarks) if m and m.is_rank)
    return main if main and main.role else next(ranks, main)


def rank_of(cell: str) -> Meaning | None:
    """What a cell in a column of priorities or statuses says.

    >>> [rank_of(cell).strength for cell in ("M", "P2", "3 - Low")], rank_of("Won't").role
    (['must', 'should', 'could'], 'exclusion')
    """
    if len(cell) > _LONGEST:
        return None
    meaning = meaning_of(cell)
    if meaning and (meaning.is_rank or meaning.role == "open"):
        return meaning
    ranks = (_names().ranks.get(key_of(part)) for part in (cell, *reversed(_REMARK.split(cell))))
    return next(filter(None, ranks), None)


def moscow_of(label: str) -> Meaning | None:
    """What a column's heading or a tag says, where "Out" or "Must" alone is plain enough."""
    is_plain = key_of(label) in ("must", "should", "could", "wont", "in", "out")
    meaning = rank_of(label) if is_plain else meaning_of(label)
    return meaning if meaning and meaning.is_rank else None


def use_of(column: str) -> str:
    """What a column with this heading holds, by the keys of [columns] in headings.toml."""
    first = _REMARK.split(column[:_LONGEST])[0]
    return _names().columns.get(key_of(first), "") if key_of(column) else "paperwork"


def title_of(heading: str) -> str:
    """A heading without its number, emphasis and colon.

    >>> title_of("2.1 **Bookings:**")
    'Bookings'
    """
    return _NUMBERING.sub("", heading).strip("*_:： ")


def key_of(label: str) -> str:
    """A label's words alone, as the lists of names hold them.

    >>> key_of("**Won’t-have:**")
    'wont have'
    """
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’]", "", normalize("NFKC", label).lower())))


def _all_named(text: str) -> Meaning | None:
    if whole := _named(text):
        return whole
    parts = [_named(part) for part in _JOINER.split(text) if part.strip()]
    named = [part for part in parts if part]
    if not named or len(named) < len(parts):
        return None
    if len({(part.role, part.strength, part.paperwork) for part in named}) == 1:
        return named[0]
    # "Risks and open questions" holds no work, whichever a line is. "Goals and non-goals" does.
    is_work = any(part.role in (None, "requirement") for part in named)
    return Meaning() if is_work else named[0]


def _named(text: str) -> Meaning | None:
    names = _names()
    key = key_of(text)
    bare = next((key.removesuffix(end) for end in names.endings if key.endswith(end)), key)
    listed = names.exact.get(key) or names.loose.get(_without_filler(bare, names.filler))
    return listed or (names.exact["out of scope"] if _rules_out(key.split(), names) else None)


def _rules_out(words: list[str], names: _Names) -> bool:
    rules_out, plans, denies = (names.words[kind] for kind in ("rules_out", "plans", "denies"))
    if set(words) - names.filler - rules_out - plans - denies:
        return False
    if denies.isdisjoint(words):
        return not rules_out.isdisjoint(words)
    # "Do not:" and "It will not:" forbid what follows, and "Not rejected" rules nothing out.
    is_unfinished = words[-1] in denies or words[-1] in ("be", "to", "have", "make", "include")
    return not is_unfinished and rules_out.isdisjoint(words) and not plans.isdisjoint(words)


def _without_filler(key: str, filler: frozenset[str]) -> str:
    return " ".join(word for word in key.split() if word not in filler)


@cache
def _names() -> _Names:
    data = tomli.loads(files(__package__).joinpath("headings.toml").read_text("utf-8"))
    filler = frozenset(data["filler"].split())
    exact: dict[str, Meaning] = {}
    loose: dict[str, Meaning] = {}
    for entry in data["meanings"]:
        names = _listed(entry.pop("names"))
        meaning = Meaning(**entry)
        exact |= dict.fromkeys(names, meaning)
        for name in names:
            bare = _without_filler(name, filler)
            # "Not now" is an exclusion, but "It is not:" is no more than a lead-in.
            if bare == name or " " in bare:
                loose.setdefault(bare, meaning)
    ranks = {
        name: Meaning("requirement", rank) if rank in STRENGTHS else Meaning(rank)
        for rank, names in data["ranks"].items()
        for name in _listed(names)
    }
    columns = {name: use for use, names in data["columns"].items() for name in _listed(names)}
    words = {kind: frozenset(data[kind].split()) for kind in ("rules_out", "plans", "denies")}
    return _Names(exact, loose, filler, tuple(data["japanese_endings"]), ranks, columns, words)


def _listed(names: str) -> list[str]:
    return [key_of(name) for name in names.split(",")]
