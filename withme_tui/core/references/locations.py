"""Picking the paths and URLs out of what a person typed, pasted or dragged in."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from withme_tui.core.language.clean import clean

# Every run of words is tried against the disk, so the search stops well short of a pasted essay.
_MOST_CHARACTERS = 10_000
_MOST_WORDS_IN_A_NAME = 10

_SCHEME = r"(?:(?i:https?|ftp|ssh|git|file)://|git@[\w.-]+:)"
_TOKEN = re.compile(
    r"""(?<!\w)(?:"[^"]+"|'(?:[^']|'\\'')+'|“[^“”]+”|‘[^‘’]+’|`[^`]+`|「[^「」]+」)(?![A-Za-z0-9])\.?"""
    rf"""|[(<]?{_SCHEME}(?:(?![,;]{_SCHEME})[^\s、。，<>"])+"""
    r"|(?:\\.|[^\s,;、，])+"
)
_ANCHORED = re.compile(r"(?:~|\.\.?)?/[\w.]|(?:[A-Za-z]:|\.\.?|~)\\|[A-Za-z]:/|\\\\\w")
_DOCUMENT = re.compile(
    r"(?i)[\w)]\.(?:md|markdown|txt|rst|[ct]sv|jsonl?|toml|ya?ml|xml|sql|html?|pdf|rtf|docx?|xlsx?"
    r"|pptx?|eml|vtt|srt|odt|ods|png|jpe?g|zip)$"
)
_SITE = re.compile(r"www\.[\w-]+\.[\w.-]+(?:/\S*)?|[a-z\d.-]+\.(?:com|org|edu|gov)/\S+")
_JAPANESE_AND = re.compile(r"(?:(?<=\.[a-z]{2})|(?<=\.[a-z]{3})|(?<=\.[a-z]{4}))[とや]")
_JAPANESE_TAIL = re.compile(r"(?<=[A-Za-z\d/])[をとでもがはにの][^./]*$")
# A folder called "docs" is meant in "yes, read the docs folder" but not in "it needs good docs".
_FILLER = frozenset(
    """& + also and at check directory file files folder folders have here i in is it just look my
    ok okay or our please plus read repo repository see sure the these this try use yeah yes
    """.split()
)
_NEVER_A_NAME = frozenset("no none nope nothing skip / ~".split()) | _FILLER


def locations_in(text: str) -> list[str]:
    """The paths and URLs in a reply, in order. A path that does not exist is kept for reporting.

    >>> locations_in("see https://example.com/brief, and '/no/such/my notes.txt'.")
    ['https://example.com/brief', '/no/such/my notes.txt']
    >>> locations_in("An app for dogs and/or cats, in Node.js")
    []
    """
    lines = _JAPANESE_AND.sub("、", clean(text[:_MOST_CHARACTERS])).split("\n")
    return list(dict.fromkeys(found for line in lines for found in _in_line(line)))


def words_around(text: str, locations: Sequence[str]) -> str:
    """What a reply says apart from naming these.

    >>> words_around("Like https://a.test/x, but for cats", ["https://a.test/x"])
    'Like but for cats'
    """
    named = set(" ".join(locations).replace("https://", " ").split()) | set(locations)
    spaced = re.sub(rf"[(<]?{_SCHEME}[!-~]+", " ", text[:_MOST_CHARACTERS])
    return " ".join(word for word in spaced.split() if _unescaped(_bare(word)) not in named)


def is_remote(location: str) -> bool:
    """Whether the location is on another machine."""
    return bool(re.match(r"(?i)(?!file:)[a-z][a-z+]+://|git@[\w.-]+:", location))


def local_path(location: str) -> Path:
    """The path that a location names, with `~` and `file://` resolved.

    >>> local_path("file:///tmp/caf%C3%A9%20menu.txt").name
    'café menu.txt'
    """
    if address := re.match(r"(?i)file://(?:localhost)?(?:/(?=[a-z]:))?(.*)", location):
        location = re.sub(
            r"(?:%[0-9A-Fa-f]{2})+",
            lambda escapes: bytes.fromhex(escapes[0].replace("%", "")).decode(errors="replace"),
            address[1],
        )
    try:
        return Path(location).expanduser()
    except (RuntimeError, ValueError):
        return Path(location)


def _in_line(line: str) -> list[str]:
    tokens = list(_TOKEN.finditer(line))
    found: list[str] = []
    is_prose = False
    while tokens:
        ahead = tokens[:_MOST_WORDS_IN_A_NAME]
        runs = [line[ahead[0].start() : token.end()] for token in ahead]
        location, length = _address(runs[0]) or _existing(runs) or _missing(runs) or ("", 1)
        if location:
            found.append(location)
        elif (word := _bare(runs[0]).lower()) and word not in _FILLER and word != "-":
            is_prose = True
        del tokens[:length]
    return [name for name in found if not is_prose or _is_more_than_a_word(name)]


def _is_more_than_a_word(name: str) -> bool:
    return bool(re.search(r"\w", name) and re.search(r"[/\\.]|^README$", name))


def _bare(word: str) -> str:
    """A word without the quotes and punctuation of the sentence around it."""
    word = word.replace("'\\''", "'").lstrip("\"'“‘`「(<")
    while True:
        word = word.rstrip("\"'”’`」>.,;:!?。")
        if not word.endswith(")") or word.count(")") <= word.count("("):
            return word
        word = word[:-1]


def _unescaped(word: str) -> str:
    return re.sub(r"\\([^\w\\])", r"\1", word)


def _address(word: str) -> tuple[str, int] | None:
    word = _JAPANESE_TAIL.sub("", _bare(word))
    if match := re.search(rf"{_SCHEME}.+", word):
        # The search also finds the address in a Markdown link, whose bracket is then left over.
        address = _bare(match[0])
        return (address if is_remote(address) else str(local_path(address))), 1
    if _SITE.fullmatch(word) and not os.path.lexists(word):
        return f"https://{word}", 1
    return None


def _existing(runs: list[str]) -> tuple[str, int] | None:
    """The longest run of words that names something on disk, and its length."""
    for length, run in reversed(list(enumerate(runs, 1))):
        bare = _bare(run)
        for name in dict.fromkeys((run, bare, _unescaped(bare), _JAPANESE_TAIL.sub("", bare))):
            if name and name.lower() not in _NEVER_A_NAME:
                path = str(local_path(name)) if name.startswith("~") else name
                if os.path.lexists(path):
                    return path, length
    return None


def _missing(runs: list[str]) -> tuple[str, int] | None:
    """Words that were plainly meant as a path, and how many they are."""
    name = _unescaped(_JAPANESE_TAIL.sub("", _bare(runs[0])))
    if _DOCUMENT.search(name):
        return name, 1
    if _ANCHORED.match(name):
        length = _words_in_spaced_name(runs)
        return _unescaped(_bare(runs[length - 1])), length
    folder, slash, last = name.rpartition("/")
    # "React/Next.js" is a choice of technology, not a file.
    is_file = re.search(r"\w\.(?!js$)[a-z]{1,4}$", last)
    if slash and re.search(r"\w\w", folder) and (not last or is_file or os.path.lexists(folder)):
        return name, 1
    return (name, 1) if name == ".env" else None


def _words_in_spaced_name(runs: list[str]) -> int:
    """How far an unquoted path runs: to a document's extension, if one comes before a break."""
    for length in range(2, len(runs) + 1):
        word = runs[length - 1].removeprefix(runs[length - 2])
        if word[0] != " " or word.strip().lower() in _FILLER or _ANCHORED.match(word.strip()):
            break
        if _DOCUMENT.search(_bare(word)):
            return 1 if "://" in word or _existing([word.strip()]) else length
    return 1
