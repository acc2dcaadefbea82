"""What a heading says of the text under it. Only a whole heading counts, never a word in one."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from withme_tui.core.model.statements import Role, Strength

_LONGEST = 120
_NUMBERING = re.compile(
    r"^\W*(?:\d{1,2}(?:\.\d{1,2})*[.)．]?\s+|\d{1,2}[.．]|[A-Z][.)]\s|[IVX]+\.\s)"
)
_REMARK = re.compile(r"[()\[\]（）:：]|\s[-–—]\s")
_JOINER = re.compile(r"[,/&、・]|\b(?:and|or)\b", re.IGNORECASE)


class Meaning(NamedTuple):
    """What structure says. With nothing set, the heading is a general one, like "Features"."""

    role: Role | None = None
    strength: Strength | None = None
    facet: str = ""
    paperwork: bool = False
    """About the document or the meeting, not about the product."""


class _Names(NamedTuple):
    exact: dict[str, Meaning]
    loose: dict[str, Meaning]
    filler: frozenset[str]
    endings: tuple[str, ...]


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
    heading = _NUMBERING.sub("", heading)
    if whole := _named(heading):
        return whole
    first, *remarks = _REMARK.split(heading)
    main = _all_named(first)
    # After a name of the writer's own, only a priority counts: "Payments (background)" is a job.
    ranks = (m for m in map(_all_named, remarks) if m and (m.strength or m.role == "exclusion"))
    return main if main and main.role else next(ranks, main)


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
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’]", "", label.lower())))


def _all_named(text: str) -> Meaning | None:
    if whole := _named(text):
        return whole
    parts = [_named(part) for part in _JOINER.split(text) if part.strip()]
    named = [part for part in parts if part]
    if not named or len(named) < len(parts):
        return None
    return named[0] if len({(m.role, m.strength) for m in named}) == 1 else Meaning()


def _named(text: str) -> Meaning | None:
    names = _names()
    key = key_of(text)
    bare = next((key.removesuffix(end) for end in names.endings if key.endswith(end)), key)
    return names.exact.get(key) or names.loose.get(_without_filler(bare, names.filler))


def _without_filler(key: str, filler: frozenset[str]) -> str:
    return " ".join(word for word in key.split() if word not in filler)


@cache
def _names() -> _Names:
    data = tomllib.loads(files(__package__).joinpath("headings.toml").read_text("utf-8"))
    filler = frozenset(data["filler"].split())
    exact: dict[str, Meaning] = {}
    loose: dict[str, Meaning] = {}
    for entry in data["meanings"]:
        names = [key_of(name) for name in entry.pop("names").split(",")]
        meaning = Meaning(**entry)
        exact |= dict.fromkeys(names, meaning)
        for name in names:
            bare = _without_filler(name, filler)
            # "Not now" is an exclusion, but "It is not:" is no more than a lead-in.
            if bare == name or " " in bare:
                loose.setdefault(bare, meaning)
    return _Names(exact, loose, filler, tuple(data["japanese_endings"]))
