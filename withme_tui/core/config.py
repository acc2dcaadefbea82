"""Finding each setting's value: the environment, then config.toml, then the default."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_origin

from pydantic import BaseModel, ValidationError

from withme_tui.core.errors import WithmeError
from withme_tui.core.language.clean import clean, shorten, straighten
from withme_tui.core.settings import DharmaSettings, LlmSettings, Settings

CONFIG_FILE = "config.toml"
_TABLES: dict[str, type[BaseModel]] = {"dharma": DharmaSettings, "llm": LlmSettings}
_SECRET = "llm.key"
_URL, _COMMAND = "llm.url", "llm.command"
_KEY_OPTION = re.compile(r"((?:key|token|secret|password)[= ]+)\S+", re.IGNORECASE)
_LONGEST_SHOWN_VALUE = 60

# Each setting's key in config.toml, and its environment variable.
VARIABLES = {
    **{name: f"WITHME_{name.upper()}" for name in Settings.model_fields if name not in _TABLES},
    **{f"dharma.{name}": f"DHARMA_{name.upper()}" for name in DharmaSettings.model_fields},
    **{f"llm.{name}": f"WITHME_LLM_{name.upper()}" for name in LlmSettings.model_fields},
}


class Explained(NamedTuple):
    """One setting, in a form that is safe to show."""

    key: str
    value: str | float | bool
    source: str


class _Given(NamedTuple):
    value: Any
    source: str
    place: str


def load_settings(config_folder: Path) -> Settings:
    """The settings in force. Flags are for the caller to apply on top."""
    return _validate(_find_given(config_folder))


def explain_settings(config_folder: Path) -> list[Explained]:
    """Every setting, with its value and where that came from."""
    given = _find_given(config_folder)
    values = dict(_flatten(_validate(given).model_dump()))
    values[_SECRET] = "(hidden)" if _SECRET in given else ""
    values[_URL] = without_credentials(values[_URL])
    values[_COMMAND] = _KEY_OPTION.sub(r"\1(hidden)", values[_COMMAND])
    return [
        Explained(key, values[key], given[key].source if key in given else "default")
        for key in VARIABLES
    ]


def save_model(config_folder: Path, chosen: LlmSettings) -> None:
    """Write the choice of model into config.toml, keeping its other lines and comments."""
    import tomlkit

    from withme_tui.core.files.loading import read_text
    from withme_tui.core.files.saving import write_atomically

    path = config_folder / CONFIG_FILE
    # A file that has been spoilt since launch gets its usual error, and is left alone.
    _from_file(path)
    text = read_text(path) if path.exists() else ""
    try:
        document = tomlkit.parse(text)
    except ValueError:
        # It was read in spite of its curly quotes.
        document = tomlkit.parse(straighten(text))
    values = chosen.model_dump(include={"url", "model", "command"})
    for table in (document, *(document[name] for name in _TABLES if name in document)):
        for name in values:
            if isinstance(table, dict):
                table.pop(VARIABLES[f"llm.{name}"], None)
    llm = document.setdefault("llm", tomlkit.table())
    for name, value in values.items():
        if value:
            llm[name] = value
        else:
            llm.pop(name, None)
    write_atomically(path, tomlkit.dumps(document), private=True)


def overriding_variables() -> list[str]:
    """The variables that would beat a saved choice of model at the next launch."""
    names = (VARIABLES[key] for key in (_URL, "llm.model", _COMMAND))
    return [name for name in names if os.environ.get(name, "").strip()]


def without_credentials(url: str) -> str:
    """A URL that is safe to show: no user name, password or query.

    >>> without_credentials("https://me:p@ss@llm.example/v1?key=abc")
    'https://llm.example/v1'
    """
    # People paste passwords unescaped, so after a colon that starts no port, anything may follow.
    login = r"(?:[^/:]*:(?!\d+/).*@|[^/?#]*@)?"
    return re.sub(rf"^(\w+://)?+{login}([^?#]*).*", r"\1\2", url, flags=re.DOTALL)


def _find_given(config_folder: Path) -> dict[str, _Given]:
    given = _from_file(config_folder / CONFIG_FILE)
    for key, variable in VARIABLES.items():
        if value := clean(os.environ.get(variable, "")).strip():
            given[key] = _Given(value, variable, variable)
    if _URL in given and _COMMAND in given:
        # A command stands in place of a URL, but the environment still beats the file.
        if given[_COMMAND].source == CONFIG_FILE != given[_URL].source:
            del given[_COMMAND]
        elif given[_COMMAND].value:
            del given[_URL]
    return given


def _from_file(path: Path) -> dict[str, _Given]:
    if not os.path.lexists(path):
        return {}
    from withme_tui.core.files.loading import parse_toml, read_text

    keys = {variable: key for key, variable in VARIABLES.items()}
    given: dict[str, _Given] = {}
    for written, value in _flatten(parse_toml(read_text(path), str(path))):
        # A variable's name is unambiguous, so it also counts when appended below a [table].
        key = keys.get(written.rpartition(".")[2], written)
        place = f"{path}: {shorten(clean(written), _LONGEST_SHOWN_VALUE)}"
        if key == _SECRET:
            raise WithmeError(f"{place} is never read from a file. Set {VARIABLES[key]} instead.")
        if key not in VARIABLES:
            raise WithmeError(f"{place} is not a setting. {_suggestion(written)}")
        if key in given:
            raise WithmeError(f"{place} sets {key} a second time. Remove one of the two.")
        given[key] = _Given(clean(value) if isinstance(value, str) else value, CONFIG_FILE, place)
    return given


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _suggestion(written: str) -> str:
    from difflib import get_close_matches

    keys = {key.rpartition(".")[2]: key for key in VARIABLES}
    name = re.sub(r"^(withme_)?(dharma_|llm_)?", "", written.rpartition(".")[2].lower())
    for match in get_close_matches(name, keys, n=1):
        table = keys[match].rpartition(".")[0]
        return f"Did you mean {match} {f'under [{table}]' if table else 'above the first table'}?"
    return "Remove it; the settings are listed in docs/settings.md."


def _as_meant(key: str, found: _Given) -> Any:
    table, _, name = key.rpartition(".")
    kind = _TABLES.get(table, Settings).model_fields[name].annotation
    # pydantic would take `true` for the number 1.
    if isinstance(found.value, bool) and kind in (int, float):
        raise WithmeError(f"{found.place} should be a number. Correct it or remove it.")
    is_choice = get_origin(kind) is Literal and isinstance(found.value, str)
    return found.value.strip().lower() if is_choice else found.value


def _validate(given: dict[str, _Given]) -> Settings:
    if not given:
        # Building pydantic's validator would cost every launch several milliseconds.
        return Settings.model_construct(
            dharma=DharmaSettings.model_construct(), llm=LlmSettings.model_construct()
        )
    values: dict[str, Any] = {table: {} for table in _TABLES}
    for key, found in given.items():
        table, _, name = key.rpartition(".")
        (values[table] if table else values)[name] = _as_meant(key, found)
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
    # Raised out here so that pydantic's error, which quotes its input, is not attached.
    key = ".".join(map(str, problem["loc"]))
    rule = problem["msg"].removeprefix("Value error, ").removeprefix("Input ").split(", unable")[0]
    shown = shorten(repr(given[key].value), _LONGEST_SHOWN_VALUE)
    actual = "" if key in (_SECRET, _URL, _COMMAND) else f", not {shown}"
    raise WithmeError(f"{given[key].place} {rule}{actual}. Correct it or remove it.")
