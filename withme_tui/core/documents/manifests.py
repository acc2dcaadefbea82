"""What a project's manifest says about its purpose, technology and platform."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from withme_tui.core.documents.formats.opened import Opened
from withme_tui.core.documents.formats.values import value_at, value_in
from withme_tui.core.language.inflect import listed
from withme_tui.core.language.words import count_words
from withme_tui.core.model.facts import Fact

_MOST_DEPENDENCIES = 8
# Dependencies that decide what kind of program it is, and are therefore named first.
_PLATFORMS = {
    "a mobile app": "react-native expo flutter @capacitor/core kivy",
    "a desktop app": "electron tauri @tauri-apps/api pyqt5 pyqt6 pyside6 wxpython",
    "a web app": "next nuxt react-dom vue svelte @angular/core django rails laravel/framework"
    " streamlit",
    "a web service": "express fastify koa @nestjs/core flask fastapi sinatra gin echo axum"
    " actix-web spring-boot-starter-web",
    "a terminal app": "textual ratatui bubbletea",
}
_FRAMEWORKS = frozenset(" ".join(_PLATFORMS.values()).split()) | {"react"}


class _Manifest(NamedTuple):
    language: str
    dependencies: list[str]
    description: Any = ""


def is_manifest(name: str) -> bool:
    """Whether a file name is that of a manifest which `describe_manifest` reads."""
    return name.lower() in _READERS


def describe_manifest(file: Opened) -> list[Fact]:
    """The project's own description, its language and main dependencies, and its platform."""
    language, dependencies, description = _READERS[file.path.name.lower()](file)
    known = Fact(text="", source=file.source, role="background")
    names = sorted(dict.fromkeys(dependencies), key=lambda one: one.lower() not in _FRAMEWORKS)
    shown = names[:_MOST_DEPENDENCIES]
    if len(names) > len(shown):
        shown.append(f"{len(names) - len(shown)} more")
    using = f"The project uses {language}{f', with {listed(shown)}' if shown else ''}."
    facts = [known.but(text=using, facet="technology")]
    if isinstance(description, str) and count_words(description) > 1:
        facts.insert(0, known.but(text=" ".join(description.split())))
    for platform, frameworks in _PLATFORMS.items():
        if used := [one for one in names if one.lower() in frameworks.split()]:
            text = f"The project is {platform}, built on {used[0]}."
            return [*facts, known.but(text=text, facet="platform")]
    return facts


def is_requirements_list(text: str) -> bool:
    """Whether a requirements.txt is pip's. People give their own notes that name too.

    >>> is_requirements_list("flask>=3  # web"), is_requirements_list("It must be fast.")
    (True, False)
    """
    lines = [line for line in text.split("\n") if not re.match(r"\s*(?:#|$)", line)]
    pins = r"\s*(?:--?[a-z]|\S+://|[\w.-]+(?:\[.*\])?\s*(?:[<>=!~;@#]|$))"
    return 2 * sum(bool(re.match(pins, line, re.ASCII)) for line in lines) > len(lines)


def _names(value: Any) -> list[str]:
    """Package names from a table of them, or from a list of requirements."""
    entries = value if isinstance(value, dict | list) else []
    return [
        match[0]
        for entry in entries
        if (match := re.match(r"@?\w[\w./-]*+(?![:+])", str(entry).strip()))
        and not re.match(r"python$|php$|ext-|@types/", match[0])
    ]


def _package_json(file: Opened) -> _Manifest:
    data = value_in(file)
    needs, tools = _names(value_at(data, "dependencies")), _names(value_at(data, "devDependencies"))
    language = "TypeScript" if "typescript" in needs + tools else "JavaScript"
    needs = [need for need in needs if need != "typescript"]
    needs += [tool for tool in tools if tool in ("electron", "svelte")]
    return _Manifest(language, needs, value_at(data, "description"))


def _composer_json(file: Opened) -> _Manifest:
    data = value_in(file)
    return _Manifest("PHP", _names(value_at(data, "require")), value_at(data, "description"))


def _pyproject(file: Opened) -> _Manifest:
    data = value_in(file)
    project, poetry = value_at(data, "project"), value_at(data, "tool", "poetry")
    needs = _names(value_at(project, "dependencies") or value_at(poetry, "dependencies"))
    return _Manifest(
        "Python", needs, value_at(project, "description") or value_at(poetry, "description")
    )


def _pipfile(file: Opened) -> _Manifest:
    return _Manifest("Python", _names(value_at(value_in(file), "packages")))


def _cargo(file: Opened) -> _Manifest:
    data = value_in(file)
    needs = value_at(data, "dependencies") or value_at(data, "workspace", "dependencies")
    return _Manifest("Rust", _names(needs), value_at(data, "package", "description"))


def _go_mod(file: Opened) -> _Manifest:
    modules = re.findall(r"(?m)^(?:require)?[ \t]+(\S+) v\d\S*[ \t]*$", file.start()[0])
    return _Manifest("Go", [re.sub(r"/v\d+$", "", path).rpartition("/")[2] for path in modules])


def _gemfile(file: Opened) -> _Manifest:
    return _Manifest("Ruby", re.findall(r"""(?m)^gem ['"‘“]([\w-]+)""", file.start()[0]))


def _pom(file: Opened) -> _Manifest:
    project = value_at(value_in(file), "project")
    entries = value_at(project, "dependencies", "dependency")
    needs = [
        value_at(entry, "artifactId") or ""
        for entry in (entries if isinstance(entries, list) else [entries])
        if value_at(entry, "scope") != "test"
    ]
    return _Manifest("Java", _names(needs), value_at(project, "description"))


def _gradle(file: Opened) -> _Manifest:
    text = file.start()[0]
    needs = re.findall(r"""\b(?:implementation|api)[ (]['"][\w.-]+:([\w.-]+)""", text)
    return _Manifest("Kotlin" if "kotlin" in text else "Java", needs)


def _pubspec(file: Opened) -> _Manifest:
    data = value_in(file)
    return _Manifest("Dart", _names(value_at(data, "dependencies")), value_at(data, "description"))


_READERS: dict[str, Callable[[Opened], _Manifest]] = {
    "package.json": _package_json,
    "composer.json": _composer_json,
    "pyproject.toml": _pyproject,
    "pipfile": _pipfile,
    "requirements.txt": lambda file: _Manifest("Python", _names(file.start()[0].split("\n"))),
    "cargo.toml": _cargo,
    "go.mod": _go_mod,
    "gemfile": _gemfile,
    "pom.xml": _pom,
    "build.gradle": _gradle,
    "build.gradle.kts": _gradle,
    "pubspec.yaml": _pubspec,
}
