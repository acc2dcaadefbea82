"""How a code base is worked on: its language, its test command and its contributors' rules."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from withme_tui.core.documents.formats.markdown import as_displayed
from withme_tui.core.documents.formats.opened import MAX_PROSE_BYTES
from withme_tui.core.documents.formats.values import value_at
from withme_tui.core.documents.kinds import LANGUAGES
from withme_tui.core.documents.plain import plain_blocks
from withme_tui.core.documents.reading import Reader
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import parse_json, read_text
from withme_tui.core.language.inflect import listed
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.model.facts import Fact

LANGUAGE, TESTS, NOTES = (f"existing_code.{name}" for name in ("language", "tests", "notes"))
MAX_NOTES = 12
_LEAST_LANGUAGE_SHARE = 0.2
_NOTES_FILES = (
    "AGENTS.md CLAUDE.md CONTRIBUTING.md CONTRIBUTING.rst CONTRIBUTING docs/CONTRIBUTING.md "
    ".github/CONTRIBUTING.md .github/copilot-instructions.md"
).split()
_RULE = Pattern(
    "must|should|always|never|need-to|have-to|required|make-sure|ensure|必ず|こと|ください",
    "^ please? (do not|avoid|use|prefer|keep|run|add|write|follow|put|update|include|name)",
)
_OF_THE_COMMUNITY = Pattern(
    "conduct|fork|clone|cla|discord|welcome|thank|sponsor|star|report|install"
)
# In order: the project's own recipe knows best how its tests are run.
_TEST_COMMANDS = (
    ("Makefile", r"(?m)^(test|tests|check)\s*:", "make {}"),
    ("justfile", r"(?m)^(test)\b.*:", "just {}"),
    ("pyproject.toml", "pytest", "pytest"),
    ("pytest.ini", "", "pytest"),
    ("setup.cfg", "pytest", "pytest"),
    ("requirements-dev.txt", "pytest", "pytest"),
    ("requirements.txt", "pytest", "pytest"),
    ("tox.ini", r"\[testenv", "tox"),
    ("manage.py", "django", "python manage.py test"),
    ("Cargo.toml", "", "cargo test"),
    ("go.mod", "", "go test ./..."),
    ("Gemfile", "rspec", "bundle exec rspec"),
    ("Gemfile", "rails", "bin/rails test"),
    ("pom.xml", "", "mvn test"),
    ("gradlew", "", "./gradlew test"),
    ("composer.json", "phpunit", "vendor/bin/phpunit"),
    ("pubspec.yaml", "flutter", "flutter test"),
    ("mix.exs", "", "mix test"),
    ("Package.swift", "", "swift test"),
    ("conftest.py", "", "pytest"),
    ("tests/conftest.py", "", "pytest"),
)
_RUNNERS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun run"}


def conventions_of(
    root: Path, files: list[Path], source: str, hide: Callable[[str], str]
) -> tuple[list[Fact], list[str]]:
    """Background facts, and a line if there were more notes than are proposed."""
    known = Fact(text="", source=source, role="background", form="item")
    facts = []
    if languages := _languages(files):
        facts.append(known.but(text=listed(languages), lead_in="Language:", facet=LANGUAGE))
    if command := _test_command(root):
        facts.append(known.but(text=f"`{command}`", lead_in="Test command:", facet=TESTS))
    notes = list(_notes(root, source, hide))
    cut = f"{source} has {len(notes)} rules for contributors. The first {MAX_NOTES} are proposed."
    return facts + notes[:MAX_NOTES], [cut] * (len(notes) > MAX_NOTES)


def _languages(files: list[Path]) -> list[str]:
    counts = Counter(filter(None, (LANGUAGES.get(path.suffix.lower()) for path in files)))
    least = _LEAST_LANGUAGE_SHARE * counts.total()
    return [language for language, count in counts.most_common() if count >= least]


def _test_command(root: Path) -> str:
    with suppress(WithmeError):
        script = value_at(parse_json(_text(root, "package.json") or "", ""), "scripts", "test")
        if isinstance(script, str) and "no test specified" not in script:
            runners = (runner for lock, runner in _RUNNERS.items() if (root / lock).exists())
            return f"{next(runners, 'npm')} test"
    for name, sign, command in _TEST_COMMANDS:
        text = _text(root, name)
        if text is not None and (found := re.search(sign, text)):
            return command.format(*found.groups())
    return ""


def _notes(root: Path, source: str, hide: Callable[[str], str]) -> Iterator[Fact]:
    for name in _NOTES_FILES:
        if not (text := _text(root, name)):
            continue
        blocks = as_displayed(plain_blocks(hide(text)))
        for fact in Reader(f"{source}/{name}").facts_in(blocks):
            if (
                fact.ticked
                and fact.form != "code"
                and _is_rule(
                    f"{fact.lead_in} {fact.text}" if fact.lead_in.endswith(":") else fact.text
                )
            ):
                yield fact.but(
                    role="background", strength=None, facet=NOTES, subject="", about=None
                )


def _is_rule(text: str) -> bool:
    sentence = read(text)
    return _RULE.fits(sentence) and not (sentence.is_question or _OF_THE_COMMUNITY.fits(sentence))


def _text(root: Path, name: str) -> str | None:
    """A link could lead out of the folder that the person named, so none is followed."""
    path = root / name
    with suppress(WithmeError, OSError, RuntimeError):
        if path.resolve() == path:
            return read_text(path, MAX_PROSE_BYTES)
    return None
