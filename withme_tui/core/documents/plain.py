"""Cutting typed, pasted and plain text into blocks. It borrows from Markdown, and is less tidy."""

import re
from collections.abc import Iterator
from itertools import takewhile

from withme_tui.core.documents.tree import Block, Row

_MARKER = re.compile(
    r"(?:[-*+–—]\s+|[•◦▪‣·・●○■□☐☑✓✔]\s*|\(?\d{1,3}[.)]\s+|(?:\d{1,2}\.){2,5}\s+|\(?[a-h]\)\s+"
    r"|[①-⑳]\s*|（\d{1,2}）|\d{1,2}．(?!\d))(?:\[[ xX]\]\s+)?(?=\S)"
)
# "# of users" is a count.
_HEADING = re.compile(r"(#{1,6})\s+(?!of\b)(\S.*)|【([^【】]+)】")
_FENCE = re.compile(r"(`{3,})[^`]*|(~{3,})[^~]*")
_RULE = re.compile(r"([-=_*~^])\1{2,}")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_COMMAND = re.compile(r"\$ [a-z./~]|>>> ")
_FRONT_MATTER = re.compile(r"---\n([\w-]++:.*\n(?:(?:[\w-]++:|[ \t]|- ).*\n)*+)---(?:\n|\Z)")
_OWN_LABEL = re.compile(r"\[\d|[\w*]+:\W|[A-Z*][^:]*:\W*$|\d+[/:]\d.{0,20} - ")
_STOP = re.compile(r"[.!?:][\"'”’)*_]*(?:\s+[A-Z]|\s*$)|[。！？]")
_UNSPACED_BREAK = re.compile(r"(?<=[、-鿿])\n(?=[、-鿿])")
_ENDINGS = tuple(".!?:;。！？：")
# Shorter lines than this were broken on purpose, not wrapped by an editor.
_WRAPPED_LINE = 55
_LONGEST_SENTENCE_IN_LINES = 8
_UNFINISHED = frozenset(
    "a an the and or but of to for with by from that which than as is are be must should".split()
)


def plain_blocks(text: str) -> list[Block]:
    r"""The blocks of a text, with every word as it was typed.

    >>> [(block.kind, block.text) for block in plain_blocks("# Plan\n- a <b> list[str]\n#fff")]
    [('heading', 'Plan'), ('item', 'a <b> list[str]'), ('paragraph', '#fff')]
    """
    front, text = front_matter(text)
    return [*front, *_Lines(text.split("\n")).blocks()]


def front_matter(text: str) -> tuple[list[Block], str]:
    """The metadata between `---` lines at the top of a text, and the rest."""
    found = _FRONT_MATTER.match(text)
    return ([Block("aside", found[1].strip())], text[found.end() :]) if found else ([], text)


def is_wrapped(previous: str, line: str, is_prose: bool) -> bool:
    """Whether a line plainly goes on with the one before. Prose is what ends in a full stop.

    >>> is_wrapped("It sends the", "invoice.", True), is_wrapped("they sign in", "and out", False)
    (True, False)
    """
    if previous.rstrip("\"'”’)*_」").endswith(_ENDINGS) or _OWN_LABEL.match(line):
        return False
    is_long = len(previous) >= _WRAPPED_LINE
    if previous.endswith((",", "、")):
        return is_long or not line[0].isupper()
    if previous.rpartition(" ")[2] in _UNFINISHED:
        return is_long or (is_prose and line[0].islower())
    return is_long and is_prose and not line[0].isupper()


def starts_an_item(line: str) -> bool:
    return bool(_MARKER.match(line))


class _Lines:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._next = 0
        self._indents: list[int] = []

    def blocks(self) -> Iterator[Block]:
        tight = False
        while self._next < len(self._lines):
            raw = self._lines[self._next]
            self._next += 1
            line = raw.strip()
            if not line or (_RULE.fullmatch(line) and not self._opens_code(line)):
                tight = False
                continue
            block = self._block(raw, line)
            block.tight, tight = tight, True
            yield block

    def _block(self, raw: str, line: str) -> Block:
        indent = _indent(raw)
        marker = _MARKER.match(line)
        while self._indents and self._indents[-1] >= indent - bool(marker):
            self._indents.pop()
        level = len(self._indents) + 1 if self._indents or marker else 0
        if marker:
            self._indents.append(indent)
            text = self._unwrapped(line[marker.end() :], indent)
            return Block("item", text, level, numbered=line[0].isdigit())
        if self._opens_code(line):
            return Block("code", self._fenced(line, len(raw) - len(raw.lstrip())), level)
        if _COMMAND.match(line):
            return Block("code", line, level)
        if heading := _HEADING.fullmatch(line):
            title = (heading[2] or heading[3]).removesuffix(f" {heading[1]}")
            return Block("heading", title, len(heading[1] or "##"))
        if line.startswith("<!--") and (comment := self._comment(line)):
            return Block("aside", comment, level)
        if "|" in line and _TABLE_RULE.fullmatch(self._peek()):
            return Block("table", level=level, rows=self._table(line))
        if "\t" in line and line.count("\t") == self._peek().count("\t"):
            return Block("table", level=level, rows=self._tabbed(line))
        if _RULE.fullmatch(under := self._peek()) and _is_underlined(line, under):
            self._next += 1
            return Block("heading", line, 1 if under[0] == "=" else 2)
        return Block("paragraph", self._unwrapped(line, None), level)

    def _peek(self) -> str:
        return self._lines[self._next].strip() if self._next < len(self._lines) else ""

    def _opens_code(self, line: str) -> bool:
        return bool(_FENCE.fullmatch(line)) and (line[0] == "`" or len(line.split()[0]) < 9)

    def _unwrapped(self, line: str, item_indent: int | None) -> str:
        parts = [line]
        while (following := self._peek()) and not _starts_a_block(following):
            hangs = item_indent is not None and _indent(self._lines[self._next]) > item_indent
            goes_on = is_wrapped(parts[-1], following, self._reaches_a_stop())
            if not goes_on and (not hangs or parts[-1].endswith((":", "："))):
                break
            parts.append(following)
            self._next += 1
        return _UNSPACED_BREAK.sub("", "\n".join(parts)).replace("\n", " ")

    def _reaches_a_stop(self) -> bool:
        ahead = self._lines[self._next : self._next + _LONGEST_SENTENCE_IN_LINES]
        return any(_STOP.search(line) for line in takewhile(str.strip, ahead))

    def _fenced(self, opening: str, indent: int) -> str:
        fence = opening[: len(opening) - len(opening.lstrip(opening[0]))]
        lines = [opening]
        while self._next < len(self._lines):
            line = self._lines[self._next]
            self._next += 1
            lines.append(line[indent:] if line[:indent].isspace() else line)
            if line.strip().startswith(fence) and not line.strip().strip(fence[0]):
                break
        return "\n".join(lines).rstrip()

    def _comment(self, line: str) -> str:
        """A comment that has its lines to itself. One that never closes ends at a blank line."""
        if "-->" in line:
            return line if line.endswith("-->") else ""
        lines = [line]
        while "-->" not in lines[-1] and self._peek():
            lines.append(self._peek())
            self._next += 1
        return "\n".join(lines)

    def _table(self, header: str) -> tuple[Row, ...]:
        lines = [header]
        self._next += 1
        while "|" in self._peek():
            lines.append(self._peek())
            self._next += 1
        cut = (_CELL_EDGE.split(line.removeprefix("|").removesuffix("|")) for line in lines)
        return tuple(tuple(cell.strip().replace("\\|", "|") for cell in row) for row in cut)

    def _tabbed(self, header: str) -> tuple[Row, ...]:
        """Cells pasted from a spreadsheet."""
        lines = [header]
        while self._peek() and "\t" in self._lines[self._next]:
            lines.append(self._lines[self._next])
            self._next += 1
        return tuple(tuple(cell.strip() for cell in line.split("\t")) for line in lines)


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].replace("\u3000", "  ").expandtabs(4))


def _starts_a_block(line: str) -> bool:
    patterns = (
        _MARKER.match,
        _HEADING.fullmatch,
        _FENCE.fullmatch,
        _RULE.fullmatch,
        _COMMAND.match,
    )
    return line.startswith(("|", "<!--")) or any(fits(line) for fits in patterns)


def _is_underlined(line: str, under: str) -> bool:
    """A short rule under a sentence only divides two parts of a note."""
    return not line.endswith((".", "!", "。")) and (under[0] == "=" or len(under) >= len(line) - 2)
