"""The files and names in a code base, and those among them that match an idea."""

import math
import re
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from withme_tui.core.documents.kinds import LANGUAGES
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import read_bytes
from withme_tui.core.language.sentence import read
from withme_tui.core.language.stems import stem
from withme_tui.core.model.facts import Fact

MATCHES = "existing_code.matches"

_MOST_BYTES_OF_A_FILE = 200_000
_MOST_FILES, _MOST_TESTS, _MOST_NAMES = 4, 1, 3
# A file that scores less than this share of the best one is only noise beside it.
_LEAST_SHARE = 0.4
_PATH_WEIGHT = 2
_DEFINED = re.compile(
    rb"\b(?:def|class|fn|fun|function|func(?: \([^()\n]{1,80}\))?|interface|struct|enum|trait"
    rb"|module|export const|export type) ([A-Za-z]\w{2,60})"
    rb"|\b(?:public|protected) (?:[\w<>\[\]?]{1,40} ){1,3}([A-Za-z]\w{2,60})\("
    rb"""|["' ](--[a-z][a-z-]{1,40})["' ]"""
)
_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_TEST = re.compile(r"(?i)(?:^|[/_.-])(?:tests?|spec)(?:[/_.-]|$)")
_FLAG = frozenset(map(stem, ("flag", "option", "switch")))
# Nearly every change is described with these, whatever it is about.
_OF_ANY_CHANGE = frozenset(
    map(
        stem,
        """add new change make want need feature support allow let fix bug existing current code
        app application program project tool repo use show get set work way user print""".split(),
    )
)


class Codebase(NamedTuple):
    """The names that each file defines. It is kept, since the idea may be typed later."""

    source: str
    names: dict[str, list[str]]
    unread: int = 0


def indexed(root: Path, files: list[Path], source: str, deadline: float) -> Codebase:
    """Past the deadline, a file is known by its path alone."""
    names: dict[str, list[str]] = {}
    unread = 0
    for path in files:
        if path.suffix.lower() in LANGUAGES:
            is_late = time.monotonic() > deadline
            unread += is_late
            names[path.relative_to(root).as_posix()] = [] if is_late else _names_in(path)
    return Codebase(source, names, unread)


def matches(codebase: Codebase, idea: str) -> list[Fact]:
    """The files that the idea is most likely about, best first, each with its matching names.

    >>> shop = Codebase("shop", {"cart.py": ["add_coupon", "total"], "mail.py": ["send"]})
    >>> [fact.text for fact in matches(shop, "Let coupons expire")]
    ['`cart.py` (`add_coupon`)']
    """
    wanted = _wanted(idea)
    found = {
        path: (_stems(path.rpartition(".")[0]) & wanted, {n: _stems(n) & wanted for n in names})
        for path, names in codebase.names.items()
    }
    files_with = Counter(
        word for own, named in found.values() for word in own.union(*named.values())
    )

    def worth(words: set[str]) -> float:
        return sum(math.log(1 + len(found) / files_with[word]) for word in words)

    scores = {
        path: _PATH_WEIGHT * worth(own) + worth(set().union(*named.values()))
        for path, (own, named) in found.items()
    }
    least = _LEAST_SHARE * max(scores.values(), default=0)
    ranked = sorted((p for p in scores if scores[p] > least), key=lambda p: (-scores[p], len(p)))
    tests = [path for path in ranked if _TEST.search(path)]
    code = [path for path in ranked if not _TEST.search(path)]
    facts = []
    for path in code[:_MOST_FILES] + tests[:_MOST_TESTS]:
        named = found[path][1]
        best = sorted(filter(named.get, named), key=lambda name: -worth(named[name]))[:_MOST_NAMES]
        shown = ", ".join(f"`{name}`" for name in best)
        facts.append(
            Fact(
                text=f"`{path}` ({shown})" if shown else f"`{path}`",
                source=codebase.source,
                facet=MATCHES,
                form="item",
                lead_in="Related code:",
                role="background",
            )
        )
    return facts


def _names_in(path: Path) -> list[str]:
    with suppress(WithmeError):
        code = read_bytes(path, _MOST_BYTES_OF_A_FILE, truncate=True)
        return list(dict.fromkeys(b"".join(found).decode() for found in _DEFINED.findall(code)))
    return []


def _wanted(idea: str) -> set[str]:
    tokens = [token for token in read(idea).tokens if token.is_keyword or token.kind == "code"]
    return set().union(*(_stems(token.text) for token in tokens)) - _OF_ANY_CHANGE


def _stems(name: str) -> set[str]:
    words = {stem(word.lower()) for word in _WORD.findall(name)}
    # A new flag is best modelled on the flags that there are.
    return words | {stem("flag")} if name.startswith("--") or words & _FLAG else words
