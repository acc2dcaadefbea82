"""Choosing the few files in a folder that say what the project is."""

import math
import re
from pathlib import Path
from typing import Literal

from withme_tui.core.documents.kinds import Kind, kind_of
from withme_tui.core.documents.manifests import is_manifest

_Use = Kind | Literal["manifest"]

# In the order read. Past these counts, more files of a kind only bury the first ones.
_MOST_OF_A_KIND: dict[_Use, int] = {
    "readme": 1,
    "manifest": 4,
    "notes": 30,
    "sql": 40,
    "table": 20,
    "data": 20,
    "page": 3,
}
# In a code base, files deeper than this are about one module and not the product.
_DEEPEST: dict[_Use, int] = {"readme": 2, "notes": 2, "manifest": 3, "table": 2, "data": 2}
_PLANS = re.compile(
    r"(?i)(?<![a-z])(?:notes?|brief|ideas?|requirements|specs?|specification|prd|todo|vision|plan"
    r"|stories|backlog|proposal)(?![a-z])|メモ|要件|仕様"
)
_DESCRIBES_AN_API = re.compile(r"(?i)^api$|openapi|swagger|schema")
_BOILERPLATE = re.compile(
    r"(?i)licen[cs]e|copying|notice|change(?:s|log)|history|release|contribut|code.of.conduct"
    r"|authors|robots|cmakelists|requirements[-_.]\w+\.txt|\w+[-_]requirements\.txt|agents\.|claude\."
    r"|[tj]sconfig|.*[-.]lock\b|.*\.(?:config|min)\.|manifest\.json|.*(?:sbom|cdx|cyclonedx)\.json"
    r"|install\.|architecture\.|(?:example|sample|template)[-_.]"
)
# These describe the tests or the translations, not the product.
_ASIDE = frozenset(
    """test tests __tests__ testdata fixtures __fixtures__ __mocks__ __snapshots__ locale locales
    i18n licenses checklists""".split()
)
_SPECS = frozenset(("spec.md", "requirements.md", "proposal.md"))
# Spec Kit, Kiro and OpenSpec keep these beside a spec. They say how to build it, not what.
_BESIDE_A_SPEC = frozenset(
    "plan.md tasks.md design.md research.md quickstart.md data-model.md".split()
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
    with_a_spec = {path.parent for path in files if path.name in _SPECS}
    by_use: dict[_Use, list[Path]] = {use: [] for use in _MOST_OF_A_KIND}
    working_papers = 0
    for path in files:
        use: _Use = "manifest" if is_manifest(path.name) else kind_of(path)
        parts = path.parts[len(root.parts) :]
        is_deep = len(parts) > _DEEPEST.get(use, math.inf) and not _DESCRIBES_AN_API.search(
            path.stem
        )
        is_buried = among_code and is_deep
        if is_buried or use not in by_use or not _ASIDE.isdisjoint(map(str.lower, parts[:-1])):
            continue
        if path.name in _BESIDE_A_SPEC and path.parent in with_a_spec:
            working_papers += 1
        elif _is_telling(path, use, among_code):
            by_use[use].append(path)
    by_use["readme"] = sorted(by_use["readme"], key=lambda p: (len(p.parts), len(p.name)))[:1]
    chosen = [path for use, most in _MOST_OF_A_KIND.items() for path in by_use[use][:most]]
    return chosen, sum(map(len, by_use.values())) - len(chosen) + working_papers


def _is_telling(path: Path, use: _Use, among_code: bool) -> bool:
    is_office_lock = path.name.startswith("~$")
    if is_office_lock or (use != "table" and _BOILERPLATE.match(path.name)):
        return False
    if use == "notes":
        return bool(_PLANS.search(path.stem)) if among_code or not path.suffix else True
    if use == "data" and among_code and "json" not in path.suffix:
        # Among code, YAML, TOML and XML are settings, but for a description of the API.
        return bool(_DESCRIBES_AN_API.search(path.stem))
    return use != "page" or not among_code
