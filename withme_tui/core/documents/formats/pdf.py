"""The text of a PDF, with the lines that the page broke joined up again."""

import logging
import re
from collections import Counter
from io import BytesIO
from math import hypot
from typing import Any

import pypdf
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError, PyPdfError

from withme_tui.core.documents.formats.opened import MAX_OFFICE_BYTES, MAX_PROSE_BYTES, Opened
from withme_tui.core.documents.plain import starts_an_item
from withme_tui.core.files.loading import MEGABYTE, read_bytes
from withme_tui.core.language.clean import clean

MAX_PAGES = 200
MAX_STREAM_BYTES = 2 * MEGABYTE
_HEADING_SCALE = 1.12
# A line this full, against the page's longest, was broken by the margin.
_FULL_LINE = 0.72
_SHORTEST_FULL_LINE = 30
_ENDS = re.compile(r"[.!?:。！？：][\"'”’)」]*$")
_GLYPHS = str.maketrans(
    {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": "-"}
    | dict.fromkeys("\x7f\uf0b7\uf0a7\uf0d8\uf0fc", "•")
)
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?\d+(?: ?(?:of|/) ?\d+)?\W*")

# It logs each flaw that it steps over, which would be printed across the screen.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


class _TooSlowError(BaseException):
    """Not an Exception, since pypdf catches those around each part of a page."""


def pdf_text(file: Opened) -> str:
    """The pages as plain text, with `#` before each line that is set larger than the rest."""
    data = read_bytes(file.path, MAX_OFFICE_BYTES)
    sizes: dict[str, float] = {}
    try:
        with pypdf.apply_configuration(
            zlib_maximum_output_length=MAX_STREAM_BYTES,
            lzw_maximum_output_length=MAX_STREAM_BYTES,
            run_length_maximum_output_length=MAX_STREAM_BYTES,
            array_based_stream_maximum_output_length=MAX_STREAM_BYTES,
        ):
            pages = _pages(pypdf.PdfReader(BytesIO(data)), file, sizes)
    except (FileNotDecryptedError, DependencyError):
        raise file.refusal("is encrypted. Save a copy with no password.") from None
    except LimitReachedError:
        raise file.refusal(
            f"has a page that unpacks to more than {MAX_STREAM_BYTES / MEGABYTE:g} MB. "
            "Export its text and give that."
        ) from None
    except PyPdfError as error:
        raise file.damaged() from error
    blank = [str(number) for number, page in enumerate(pages, 1) if not page]
    if len(blank) == len(pages) and not file.cuts:
        raise file.refusal(
            "has no text in it: it is scanned, or its pages are pictures. "
            "Run text recognition (OCR) on it, or give the original."
        )
    if blank:
        file.cut(f"has no text on page {', '.join(blank)}, which may be scanned, and was not read.")
    return _flowed(_without_margins(pages), sizes)


def _pages(reader: pypdf.PdfReader, file: Opened, sizes: dict[str, float]) -> list[list[str]]:
    def keep_time(*_: object) -> None:
        if file.is_late:
            raise _TooSlowError

    def note_size(text: str, page: list[float], line: list[float], _: Any, size: float) -> None:
        for piece in text.split("\n"):
            sizes[_tidied(piece)] = size * hypot(*line[2:4]) * hypot(*page[2:4])

    pages: list[list[str]] = []
    total, characters = len(reader.pages), 0
    for page in reader.pages[:MAX_PAGES]:
        file.progress(f"Reading {file.source}, page {len(pages) + 1} of {total}")
        try:
            text = page.extract_text(visitor_operand_before=keep_time, visitor_text=note_size)
        except _TooSlowError:
            break
        characters += len(text)
        if characters > MAX_PROSE_BYTES:
            break
        pages.append(list(filter(None, map(_tidied, text.split("\n")))))
    if len(pages) < total:
        file.cut(f"has {total:,} pages. Only the first {len(pages)} were read. Split it.")
    return pages


def _tidied(line: str) -> str:
    return " ".join(clean(line.translate(_GLYPHS)).split())


def _without_margins(pages: list[list[str]]) -> list[str]:
    """The lines, less page numbers and the header or footer that most pages repeat."""

    def shape(line: str, page: int) -> str:
        return re.sub(rf"\b{page}\b", "#", line, count=1)

    edges = Counter(
        form
        for number, page in enumerate(pages, 1)
        for form in {form for line in page[:2] + page[-2:] for form in (line, shape(line, number))}
    )

    def is_margin(line: str, page: int) -> bool:
        is_repeated = max(edges[line], edges[shape(line, page)]) > max(1, len(pages) / 2)
        return bool(_PAGE_NUMBER.fullmatch(line)) or (is_repeated and not _ENDS.search(line))

    return [
        line
        for number, page in enumerate(pages, 1)
        for place, line in enumerate(page)
        if 2 <= place < len(page) - 2 or not is_margin(line, number)
    ]


def _flowed(lines: list[str], sizes: dict[str, float]) -> str:
    by_size: Counter[int] = Counter()
    for text, size in sizes.items():
        by_size[round(size)] += len(text)
    body = max(by_size, key=by_size.__getitem__, default=0)
    ranks = sorted((size for size in by_size if size > body * _HEADING_SCALE), reverse=True)
    lengths = sorted(map(len, lines)) or [0]
    full = max(_FULL_LINE * lengths[len(lengths) * 9 // 10], _SHORTEST_FULL_LINE)
    words = set(re.findall(r"\w+", " ".join(lines).lower()))
    parts: list[str] = []
    before = ""
    for line in lines:
        size = round(sizes.get(line, body))
        if size in ranks and not line.endswith((".", ",")):
            parts.append(f"\n\n{'#' * min(ranks.index(size) + 1, 6)} {line}\n")
            line = ""
        elif before == "•" or _goes_on(before, line, full):
            parts[-1:] = _joined(parts[-1], line, words)
        else:
            parts += ["\n", line]
        before = line
    return "".join(parts)


def _goes_on(before: str, line: str, full: float) -> bool:
    if not before or _ENDS.search(before) or starts_an_item(line):
        return False
    if line[0].islower() and re.search(r"\w-$|,$", before):
        return True
    # Japanese takes twice the width for each character.
    width = len(before) * (1 if before[-1] < "\u3000" else 2)
    return width >= full and (
        not line[0].isupper() or bool(re.search(r"[.!?](?: |$)|[a-z],", line))
    )


def _joined(before: str, line: str, words: set[str]) -> list[str]:
    if not re.search(r"\w-$", before):
        return [before, "" if before[-1] >= "\u3000" else " ", line]
    # The hyphen goes only when the word is found whole elsewhere: "e-mail" keeps its own.
    whole = before[:-1].rpartition(" ")[2] + re.split(r"\W", line)[0]
    return [before[:-1] if whole.lower() in words else before, line]
