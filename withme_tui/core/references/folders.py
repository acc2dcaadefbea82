"""Choosing the few files in a folder that say what the project is."""

import math
import re
from collections import Counter
from pathlib import Path

from withme_tui.core.language.inflect import listed
from withme_tui.core.model.facts import Fact
from withme_tui.core.references.files import LANGUAGES, Kind, kind_of

# In the order read. Past these counts, more files of a kind only bury the first ones.
_MOST_OF_A_KIND: dict[Kind, int] = {
    "readme": 1,
    "manifest": 4,
    "notes": 30,
    "sql": 40,
    "table": 20,
    "json": 20,
    "page": 3,
}
# In a code base, files deeper than this are about one module and not the product.
_DEEPEST: dict[Kind, int] = {"readme": 2, "notes": 3, "manifest": 3, "json": 3}
_LEAST_LANGUAGE_SHARE = 0.2
_PLANS = re.compile(
    r"(?i)(?<![a-z])(?:notes?|brief|ideas?|requirements|specs?|specification|prd|todo|vision|plan"
    r"|stories|backlog|proposal)(?![a-z])|メモ|要件|仕様"
)
_BOILERPLATE = re.compile(
    r"(?i)licen[cs]e|copying|notice|change(?:s|log)|history|release|contribut|code.of.conduct"
    r"|authors|robots|cmakelists|requirements[-_.]\w+\.txt|\w+[-_]requirements\.txt"
    r"|[tj]sconfig|.*[-.]lock\b|.*\.(?:config|min)\.|manifest\.json|.*(?:sbom|cdx|cyclonedx)\.json"
)


def has_code(files: list[Path]) -> bool:
    """Whether a folder is a software project, and not a collection of someone's documents."""
    return any(kind_of(path) == "code" or path.name == "package.json" for path in files)


def worth_reading(files: list[Path], root: Path) -> tuple[list[Path], int]:
    """The files to read, most telling first, and how many more there were.

    >>> files = [Path(name) for name in ("app.py", "api.md", "notes.md", "README.md")]
    >>> [path.name for path in worth_reading(files, Path())[0]]
    ['README.md', 'notes.md']
    """
    among_code = has_code(files)
    by_kind: dict[Kind, list[Path]] = {kind: [] for kind in _MOST_OF_A_KIND}
    for path in files:
        kind = kind_of(path)
        is_buried = among_code and len(path.parts) - len(root.parts) > _DEEPEST.get(kind, math.inf)
        if kind in by_kind and not is_buried and _is_telling(path, kind, among_code):
            by_kind[kind].append(path)
    by_kind["readme"] = sorted(by_kind["readme"], key=lambda p: (len(p.parts), len(p.name)))[:1]
    chosen = [path for kind, most in _MOST_OF_A_KIND.items() for path in by_kind[kind][:most]]
    return chosen, sum(map(len, by_kind.values())) - len(chosen)


def language_facts(files: list[Path], source: str) -> list[Fact]:
    """The main languages, by number of files.

    >>> language_facts([Path("a.py"), Path("b.py"), Path("c.go")], "shop")[0].text
    'The code in shop is written in Python and Go.'
    """
    counts = Counter(filter(None, (LANGUAGES.get(path.suffix.lower()) for path in files)))
    least = _LEAST_LANGUAGE_SHARE * counts.total()
    main = [language for language, count in counts.most_common() if count >= least]
    text = f"The code in {source} is written in {listed(main)}."
    return [Fact(text=text, source=source, facet="technology")] if main else []


def _is_telling(path: Path, kind: Kind, among_code: bool) -> bool:
    is_office_lock = path.name.startswith("~$")
    if is_office_lock or (kind != "table" and _BOILERPLATE.match(path.name)):
        return False
    if kind == "notes":
        is_plan = bool(_PLANS.search(path.stem))
        return is_plan if among_code or not path.suffix else True
    return kind != "page" or not among_code
