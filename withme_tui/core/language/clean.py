"""Making outside text safe to store and to show."""

import re
import unicodedata

_ESCAPE_SEQUENCE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"
    r"|(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x9c\n]{0,4096}(?:\x07|\x1b\\|\x9c)"
    r"|\x1b[()*+][0-~]"
)
_LINE_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# Direction overrides can make a line read as something it does not say. Joiners stay for emoji.
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
_FIXED_SPACE = re.compile(r"[\u00a0\u2007\u202f]")
_STRAIGHT_QUOTES = str.maketrans("‘’‚ʼ“”„", "''''\"\"\"")


def clean(text: str) -> str:
    r"""Remove escape sequences and control characters. All text passes through here on entry.

    >>> clean("\x1b[31mred\x1b[0m [/bold]\r\nlist[str]")
    'red [/bold]\nlist[str]'
    """
    text = _LINE_BREAK.sub("\n", _ESCAPE_SEQUENCE.sub("", text))
    text = _FIXED_SPACE.sub(" ", _CONTROL.sub("", text))
    return _LONE_SURROGATE.sub("\ufffd", text)


def straighten(text: str) -> str:
    """Turn curly quotes into straight ones for matching. Every offset stays as it was.

    >>> straighten("don’t")
    "don't"
    """
    return text if text.isascii() else text.translate(_STRAIGHT_QUOTES)


def fold(text: str) -> str:
    """Lower case, half width and straight quotes, one character for one, so that offsets hold.

    >>> fold("ＣＳＶ’s")
    "csv's"
    """
    if text.isascii():
        return text.lower()
    folded = {ord(old): unicodedata.normalize("NFKC", old).lower() for old in set(text)}
    return straighten(text.translate({old: new for old, new in folded.items() if len(new) == 1}))


def shorten(text: str, limit: int) -> str:
    """One line of at most `limit` characters, cut at a word where there is one.

    >>> shorten("a rota for the garden", 14)
    'a rota for…'
    """
    line = " ".join(text.split())
    if len(line) <= limit:
        return line
    return line[: limit - 1].rsplit(" ", 1)[0].rstrip(",;:") + "…"
