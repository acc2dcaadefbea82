"""Which lines of a plan are prose, which are code, and which a diff removes."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

Kind = Literal["prose", "code", "unchanged", "removed", "markup"]

_FENCE = re.compile(r"[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?!.*```)|~{3,})\s*(\w*)")
_HUNK = re.compile(r"@@+(?: -\d+(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@|.*@@|\s*$)")
_FILE_HEADER = re.compile(
    r"diff -|index \w+\.\.|(?:new|deleted) file mode |(?:old|new) mode |similarity index "
    r"|(?:rename|copy) (?:from|to) |Binary files .* differ$|\\ No newline|Index: \S+$|={60,}$"
)
_LOOKS_LIKE_CODE = re.compile(
    r"\s*(?:(?:def|class|func|fn|function|const|let|var|package|import|return|export|public|private"
    r"|CREATE|SELECT|INSERT|ALTER|FROM|WHERE)\b|from \S+ import |[})\]]|//|/\*|@\w|</?\w"
    r"|[\w.\[\]\"']+(?:: \S+)? ?[:+-]?= ?\S|[\w.]+\(|\"?[a-z_][\w.-]*\"?:(?: \S+)?$|\[[\w.]+\]$)"
)
_CODE_ENDINGS = ("{", "}", "(", ");", "):", "[")
_SIGNS: dict[str, Kind] = {"+": "code", "-": "removed", " ": "unchanged", "": "unchanged"}


class Line(NamedTuple):
    """A line from `start` on. In a diff, that is after its sign."""

    start: int
    text: str
    kind: Kind


class Layout(NamedTuple):
    """A plan line by line. Its views blank what they leave out, so that every offset holds."""

    text: str
    lines: tuple[Line, ...]

    @property
    def prose(self) -> str:
        return self._only("prose")

    @property
    def standing(self) -> str:
        """All that a diff does not remove."""
        return self._only("prose", "code", "unchanged")

    def _only(self, *kinds: Kind) -> str:
        return "\n".join(
            line.text.rjust(len(whole)) if line.kind in kinds else " " * len(whole)
            for line, whole in zip(self.lines, self.text.split("\n"), strict=True)
        )


def layout_of(text: str) -> Layout:
    r"""
    >>> [line.kind for line in layout_of("Raise it.\n@@ -1 +1 @@\n-limit = 5\n+limit = 9").lines]
    ['prose', 'markup', 'removed', 'code']
    """
    lines = list(_lines(text.split("\n")))
    if all(line.kind == "prose" for line in lines) and _is_code([line.text for line in lines]):
        lines = [line._replace(kind="code") for line in lines]
    return Layout(text, tuple(lines))


def _lines(rows: Sequence[str]) -> Iterator[Line]:
    start, fence = 0, ""
    in_diff = is_diff_block = False
    # The old and new lines that a hunk has promised. Models miscount, so it may run on.
    old = new = 0
    for number, row in enumerate(rows):
        sign, kind = row[:1], None
        is_promised = in_diff and sign in _SIGNS and (old > 0 or new > 0)
        opening = None if is_promised else _FENCE.match(row)
        if opening and (not fence or (opening[1].startswith(fence) and not opening[2])):
            fence = "" if fence else opening[1]
            in_diff = is_diff_block = bool(fence) and opening[2] in ("diff", "patch")
            old = new = 0
        elif hunk := _HUNK.match(row):
            in_diff, is_counted = True, row.startswith("@@ -")
            old, new = (int(count or is_counted) for count in hunk.groups())
        elif _FILE_HEADER.match(row) or _names_a_file(rows, number):
            old = new = 0
        elif in_diff and sign in _SIGNS and (row or is_promised or is_diff_block):
            kind = _SIGNS[sign]
            old, new = old - (kind != "code"), new - (kind != "removed")
            yield Line(start + len(sign), row[1:], kind)
        else:
            in_diff, kind = is_diff_block, "code" if fence else "prose"
            yield Line(start, row, kind)
        if kind is None:
            yield Line(start, row, "markup")
        start += len(row) + 1


def _names_a_file(rows: Sequence[str], number: int) -> bool:
    """Whether this is one of a diff's two lines, `--- old` and `+++ new`."""
    first = number - rows[number].startswith("+++ ")
    pair = rows[max(0, first) : first + 2]
    return [row[:4] for row in pair] == ["--- ", "+++ "]


def _is_code(rows: Sequence[str]) -> bool:
    """A source file given with no fence. A line with `#` may be a comment or a heading."""
    said = [row.rstrip() for row in rows if row.strip() and not row.lstrip().startswith("#")]
    code = sum(bool(_LOOKS_LIKE_CODE.match(row)) or row.endswith(_CODE_ENDINGS) for row in said)
    return code * 2 > len(said)
