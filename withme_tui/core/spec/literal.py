"""Putting a person's text into Markdown so that it stays text and stays searchable.

Backslash escapes would render well, but the raw file would no longer hold the person's words. So
harmless text goes in untouched, and anything else goes whole into a code span or a fenced block.
"""

import re

_HAZARD = re.compile(
    r"""
      ^(?:\#(?!\w)|>)                   # a heading or a quotation
    | ^(?:[-+]|\d+[.)])(?:\s|$) | ^--   # a list item or a rule
    | ^\[.?\] | \]:                     # a checkbox or a link definition
    | \s\#+$                            # the end of a heading
    | [`|] | \]\( | ://                 # code, a table or a link
    | <(?![\s\d=]) | <[^\s<]*[@>]       # HTML or an autolink, but not "<200 ms"
    | &\#?\w+; | \\(?![^\W_])           # an entity or an escape
    | (?<![ ])\* | \*(?![ ])            # emphasis, but not "2 * 3"
    | (?<![^\W_])_ | _(?![^\W_])        # emphasis, but not snake_case
    | (?<=\S)~ | ~(?!\d)                # a fence or struck out, but not "~200"
    | NEEDS\ CLARIFICATION              # Spec Kit's marker
    """,
    re.VERBOSE,
)
_BACKTICKS = re.compile("`+")
_SHORTEST_FENCE = 3


def inline(text: str) -> str:
    """The text on one line, safe at any place in a line where a space or quote mark adjoins it.

    >>> inline("list[str] in snake_case, <200 ms")
    'list[str] in snake_case, <200 ms'
    >>> inline("# not a `heading`")
    '`` # not a `heading` ``'
    """
    line = " ".join(text.split()) if is_block(text) else text.strip()
    return code(line) if _HAZARD.search(line) else line


def code(line: str) -> str:
    """
    >>> code("a | b")
    '`a | b`'
    """
    longest = _longest_backticks(line)
    ticks, pad = "`" * (longest + 1), " " if longest else ""
    return f"{ticks}{pad}{line}{pad}{ticks}"


def quoted(text: str) -> str:
    """
    >>> quoted("CSV"), quoted("<b>")
    ('“CSV”', '`<b>`')
    """
    line = inline(text)
    return line if line.startswith("`") else f"“{line}”"


def is_block(text: str) -> bool:
    """Whether the text has several lines, which only `fenced` keeps as they are."""
    return "\n" in text


def fenced(text: str) -> str:
    r"""The text as a code block, unindented so that it can be searched for and copied.

    >>> fenced("```\nx\n```")
    '````text\n```\nx\n```\n````'
    """
    fence = "`" * max(_SHORTEST_FENCE, _longest_backticks(text) + 1)
    return f"{fence}text\n{text}\n{fence}"


def _longest_backticks(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text)), default=0)
