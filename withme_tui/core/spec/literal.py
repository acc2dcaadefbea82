"""Putting a person's text into Markdown so that it stays text, and getting it back out.

Backslash escapes would render well, but an agent reads the raw file. So a word that Markdown would
interpret goes into a code span. Ours have two backticks or more, which tells them from the
person's own inline code, left as it is.
"""

import re
from collections.abc import Iterator

_OWN_CODE = r"(?<!`)`[^`]+`(?!`)"
# Japanese has no spaces, so its letters and punctuation end a word too.
_WORD = re.compile(rf"(?:{_OWN_CODE}|[^\s\u3000-\u9fff\uff00-\uffef])+")
_HAZARD = re.compile(
    r"""
      ` | \]\(                          # a stray backtick, or a link
    | <(?![\d=]|$) | <[^<]*[@>]         # HTML or an autolink, but not "<200 ms"
    | &\#?\w+; | \\(?![^\W_])           # an entity or an escape
    | \*                                # emphasis
    | (?<![^\W_])_ | _(?![^\W_])        # emphasis, but not snake_case
    | (?<=.)~ | ~(?!\d)                 # a fence or struck out, but not "~200"
    | ^CLARIFICATION                    # Spec Kit's marker
    """,
    re.VERBOSE,
)
_OPENS_A_BLOCK = re.compile(r"#(?!\w)|[>|*]|(?:[-+]|\d+[.)])(?:\s|$)|--|\[.?\]|\[.*\]:")
_OUR_CODE = re.compile(rf"{_OWN_CODE}|(?<!`)(``+)(?!`)(.+?)(?<!`)\1(?!`)")
_BACKTICKS = re.compile("`+")
_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
_OPENING, _CLOSING = '(“"', ',.:?!)”"'
_SHORTEST_FENCE = 3


def inline(text: str, *, opens_line: bool = True) -> str:
    """The text on one line, safe wherever a space adjoins it.

    >>> inline("Run `make test` on list[str] in snake_case, <200 ms")
    'Run `make test` on list[str] in snake_case, <200 ms'
    >>> inline("# skip *.tmp files")
    '``#`` skip ``*.tmp`` files'
    """
    line = " ".join(text.split()) if "\n" in text else text.strip()
    opens_block = opens_line and _OPENS_A_BLOCK.match(line)

    def safe(word: re.Match[str]) -> str:
        start, end = word.span()
        if word[0] == "*" and start and line[start - 1] + line[end : end + 1] == "  ":
            return "*"
        ends_heading = end == len(line) and not word[0].strip("#")
        outside = re.sub(_OWN_CODE, "'", word[0])
        is_hazard = (opens_block and not start) or ends_heading or _HAZARD.search(outside)
        if not is_hazard:
            return word[0]
        core = word[0].lstrip(_OPENING).rstrip(_CLOSING)
        core = word[0] if "(" in core else core
        return word[0].replace(core, code(core), 1)

    return _WORD.sub(safe, line)


def restored(markdown: str) -> str:
    """
    >>> restored(inline("a `b` and ` <c>"))
    'a `b` and ` <c>'
    """

    def bare(span: re.Match[str]) -> str:
        if not span[1]:
            return span[0]
        return span[2][1:-1] if span[2][0] == span[2][-1] == " " else span[2]

    return _OUR_CODE.sub(bare, markdown)


def without_code(markdown: str) -> str:
    """The line with its code spans blanked, at the same length, to look for markup in."""
    return _OUR_CODE.sub(lambda span: "'" * len(span[0]), markdown)


def code(line: str) -> str:
    longest = _longest_backticks(line)
    ticks, pad = "`" * max(2, longest + 1), " " if longest else ""
    return f"{ticks}{pad}{line}{pad}{ticks}"


def fenced(text: str) -> list[str]:
    """The lines of a code block that holds the text. The person's own block stays as it is."""
    first, *inner, last = lines = ["", text] if "\n" not in text else text.split("\n")
    opened = _FENCE.match(first)
    is_block = opened and not opened.start(1) and last == opened[1] and not _is_ours(first)
    if is_block and not any(line.lstrip().startswith(last) for line in inner):
        return lines
    fence = "`" * max(_SHORTEST_FENCE, _longest_backticks(text) + 1)
    return [f"{fence}text", *text.split("\n"), fence]


def unfenced(lines: list[str]) -> str:
    """The text that `fenced` was given."""
    return "\n".join(lines[1:-1] if _is_ours(lines[0]) else lines)


def outside_fences(markdown: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is outside a code block and its fences."""
    fence = ""
    for line in markdown.split("\n"):
        if fence:
            is_closed = line.strip().startswith(fence) and not line.strip().strip(fence[0])
            fence = "" if is_closed else fence
            yield line, False
        else:
            fence = opened[1] if (opened := _FENCE.match(line)) else ""
            yield line, not fence


def _longest_backticks(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text)), default=0)


def _is_ours(opening_fence: str) -> bool:
    return opening_fence.lstrip("`") == "text"
