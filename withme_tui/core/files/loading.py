"""The one way in for files: bounded, decoded, cleaned, and with errors a person can act on."""

import math
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from withme_tui.core.errors import WithmeError
from withme_tui.core.language.clean import clean, straighten

MEGABYTE = 1_000_000
DEFAULT_LIMIT = 10 * MEGABYTE
MAX_NESTING = 100
_BYTES_FOR_A_STRAY_NUL = 1_000
# The fewer there are, the fewer short files are misread. Earlier ones win a tie.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "cp932"]


def read_text(path: Path, limit: int = DEFAULT_LIMIT) -> str:
    """The cleaned text of a file of at most `limit` bytes."""
    return decode(read_bytes(path, limit), str(path))


def read_bytes(path: Path, limit: int = DEFAULT_LIMIT, *, truncate: bool = False) -> bytes:
    """The bytes of an ordinary file. A longer one is refused, or cut short with `truncate`."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise WithmeError(f"{path} is a folder. Name a file inside it.")
        # Opening a pipe that nobody writes to would wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise WithmeError(f"{path} is a pipe or a device. Save its text to a file first.")
        if status.st_size > limit and not truncate:
            raise too_large(str(path), limit)
        with path.open("rb") as file:
            return file.read(limit)
    except (OSError, ValueError) as error:
        raise unreadable(str(path), error) from error


def read_stream(stream: IO[bytes], name: str, limit: int = DEFAULT_LIMIT) -> str:
    """The cleaned text of a binary stream, such as standard input."""
    data = bytearray()
    try:
        while len(data) <= limit and (chunk := stream.read(MEGABYTE)):
            data += chunk
    except OSError as error:
        raise unreadable(name, error) from error
    if len(data) > limit:
        raise too_large(name, limit)
    return decode(bytes(data), name)


def decode(data: bytes, name: str) -> str:
    r"""Cleaned text, whichever way it was saved.

    >>> decode("a\u00a0café\r\n".encode("utf-16"), "notes.txt")
    'a café\n'
    """
    text = to_text(data, name)
    # Most blocks of a large file need no cleaning, and finding that out is far quicker.
    return "".join(
        block if block.replace("\n", "").isprintable() else clean(block) for block in _blocks(text)
    )


def to_text(data: bytes, name: str) -> str:
    """The text in `data`, with nothing cleaned out of it."""
    from charset_normalizer import from_bytes

    match = min(
        from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False),
        key=lambda one: (one.encoding != "utf_8", one.chaos, _ENCODINGS.index(one.encoding)),
        default=None,
    )
    if match is None or str(match).count("\0") > max(1, len(data) // _BYTES_FOR_A_STRAY_NUL):
        raise WithmeError(f"{name} is not a text file. Save or export it as UTF-8 text.")
    return str(match)


def too_large(name: str, limit: int) -> WithmeError:
    """The error for anything over its size limit."""
    size = f"{limit / MEGABYTE:g} MB" if limit >= MEGABYTE else f"{limit:,} bytes"
    return WithmeError(f"{name} is over the limit of {size}. Split it or give a shorter extract.")


def unreadable(name: str, error: OSError | ValueError) -> WithmeError:
    """The error for a file or folder that the system would not open."""
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return WithmeError(f"{name} does not exist. Check the path.")
    if isinstance(error, PermissionError):
        return WithmeError(f"{name} cannot be read: permission denied. Check its permissions.")
    cause = getattr(error, "strerror", None) or error
    return WithmeError(f"{name} cannot be read: {cause}. Check the path.")


def parse_json(text: str, name: str) -> Any:
    """The value in a JSON text.

    >>> parse_json("{“depth”: 2}", "input")
    {'depth': 2}
    """
    import json

    return _parse(json.loads, "JSON", text, name)


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """The table in a TOML text.

    >>> parse_toml("depth = “quick”", "config.toml")
    {'depth': 'quick'}
    """
    import tomli

    # tomli takes quadratic time over the parts of a dotted key.
    if re.search(rf"""(?m)^[ \t\[]*+(?:[\w"'-]++[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}""", text):
        raise _too_deep(name)
    table: dict[str, Any] = _parse(tomli.loads, "TOML", text, name)
    return table


def _blocks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + MEGABYTE) + 1 or len(text)
        yield text[start:end]
        start = end


def _parse(loads: Callable[[str], Any], language: str, text: str, name: str) -> Any:
    try:
        value = _load_forgiving_quotes(loads, text)
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError as error:
        raise WithmeError(f"{name} is not valid {language}: {_fault(error, text)}") from error
    _check_values(value, text, name)
    return value


def _load_forgiving_quotes(loads: Callable[[str], Any], text: str) -> Any:
    try:
        return loads(text)
    except ValueError:
        if not any(quote in text for quote in "“”‘’"):
            raise
    # Straightening every quote breaks a string that quotes someone, so first spare those.
    at_edges = r"(?m)(?:^|[\[{,:=])[ \t]*+[“”„]++|\\[“”]|(?<![“”])[“”]++(?=[ \t]*+(?:[\]},:=#]|$))"
    with suppress(ValueError):
        return loads(re.sub(at_edges, lambda match: straighten(match[0]), text))
    with suppress(ValueError):
        return loads(re.sub("[“”„]", '"', text))
    return loads(straighten(text))


def _fault(error: ValueError, text: str) -> str:
    if not text.strip():
        return "it is empty."
    message = str(error)
    if "integer string conversion" in message:
        return "a number has too many digits. Shorten it."
    last_line = text.rstrip().count("\n") + 1
    message = message.replace("end of document", f"line {last_line}")
    message = re.sub(r"(?: at)?: (line \d+) (column \d+) \(char \d+\)", r" (at \1, \2)", message)
    return f"{message}. Correct that line."


def _too_deep(name: str) -> WithmeError:
    return WithmeError(f"{name} is nested more than {MAX_NESTING} levels deep. Flatten it.")


def _check_values(value: Any, text: str, name: str) -> None:
    """Refuse deep nesting and numbers that are not finite, one level at a time."""
    level: list[Any] = [[value]]
    for _ in range(MAX_NESTING + 1):
        deeper = []
        for container in level:
            for item in container.values() if type(container) is dict else container:
                kind = type(item)
                if kind is dict or kind is list:
                    deeper.append(item)
                elif kind is float and not math.isfinite(item):
                    raise _not_finite(text, name)
        if not deeper:
            return
        level = deeper
    raise _too_deep(name)


def _not_finite(text: str, name: str) -> WithmeError:
    # Strings and comments are matched only to step over them.
    skipped = r"""\"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|#.*"""
    number = r"\b(NaN|nan|Infinity|inf|\d[\d.]{0,30}[eE]\+?\d{3,9})\b"
    for match in re.finditer(f"{skipped}|{number}", text):
        if match[1]:
            line = text.count("\n", 0, match.start()) + 1
            return WithmeError(f"{name} has {match[1]} at line {line}. Use an ordinary number.")
    return WithmeError(f"{name} has a number that is too large. Use an ordinary number.")
