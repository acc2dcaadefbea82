"""The facts in one file of any format."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from withme_tui.core.documents.descriptions import description_in, reads_like_a_brief
from withme_tui.core.documents.formats import messages, sheets
from withme_tui.core.documents.formats.opened import MAX_PROSE_BYTES, Opened
from withme_tui.core.documents.formats.values import value_in
from withme_tui.core.documents.headings import meaning_of, moscow_of
from withme_tui.core.documents.hiding import hidden_in
from withme_tui.core.documents.kinds import LANGUAGES, kind_of
from withme_tui.core.documents.manifests import describe_manifest, is_manifest, is_requirements_list
from withme_tui.core.documents.outlines import is_brief, outline_blocks
from withme_tui.core.documents.plain import plain_blocks
from withme_tui.core.documents.reading import Reader
from withme_tui.core.documents.records import describe_rows, record
from withme_tui.core.documents.shapes import is_api_description, shapes_in
from withme_tui.core.documents.specs import as_json
from withme_tui.core.documents.specs.recognising import facts_in_spec
from withme_tui.core.documents.tables import lists_work
from withme_tui.core.documents.talk import as_letter
from withme_tui.core.documents.tree import Block
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import MEGABYTE, read_bytes
from withme_tui.core.model.facts import Fact

_MOST_PAGE_BYTES = 5 * MEGABYTE
_SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), "Save it as .docx."),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Save it as .xlsx."),
    **dict.fromkeys((".ppt", ".pptx", ".odp"), "Save it as PDF."),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".heic"), "Type what the picture says."),
    ".zip": "Unpack it and give the folder.",
}


class Document(NamedTuple):
    """What a file says, and one line for each limit that cut it short."""

    facts: list[Fact]
    cuts: list[str]


def read_document(
    path: Path,
    source: str = "",
    *,
    hide: Callable[[str], str] = str,
    progress: Callable[[str], None] = lambda _: None,
    is_published: bool = False,
    records_only: bool = False,
) -> Document:
    """Read a spec, a brief, or any other file. Raises WithmeError with the cause.

    `hide` is given whole texts and tables before they are cut up, to take secrets out. A page that
    `is_published` describes something that exists, unless it reads like a brief. With
    `records_only`, data that is merely configuration says nothing.
    """
    file = Opened(path, source or path.name, progress)
    try:
        facts = _File(file, hide, is_published, records_only).facts()
    except WithmeError:
        raise
    except Exception as error:
        # Parsers meet arbitrary bytes here, and one odd file must not end an interview.
        raise file.refusal(
            f"could not be understood ({type(error).__name__}). Save it again, or paste its text."
        ) from error
    return Document(facts, file.cuts)


@dataclass
class _File:
    """The libraries of the formats are imported here, each when it is first needed."""

    file: Opened
    hide: Callable[[str], str]
    is_published: bool
    records_only: bool

    def facts(self) -> list[Fact]:
        file, path, kind = self.file, self.file.path, kind_of(self.file.path)
        if not (start := read_bytes(path, 8, truncate=True)):
            raise file.refusal("is empty. Check that it is the right file.")
        if file.suffix in _SAVE_AS:
            raise file.refusal(f"is in a format that withme does not read. {_SAVE_AS[file.suffix]}")
        if is_manifest(path.name) and (
            file.suffix != ".txt" or is_requirements_list(file.start()[0])
        ):
            return describe_manifest(file)
        if kind == "code":
            text = f"{path.name} is written in {LANGUAGES[file.suffix]}."
            return [Fact(text=text, source=file.source, facet="technology", role="background")]
        if kind == "sql":
            from withme_tui.core.documents.formats.sql import describe_sql

            return [record(text, file.source) for text in describe_sql(file)]
        if kind == "data":
            return self._data()
        if kind == "table":
            is_workbook = file.suffix.startswith(".xls")
            return self._sheets(
                sheets.workbook_sheets(file)
                if is_workbook
                else [sheets.delimited_sheet(*file.start())]
            )
        if file.suffix in (".docx", ".pdf", ".eml") or start.startswith(b"%PDF-") or kind == "page":
            blocks = self._formatted(is_pdf=start.startswith(b"%PDF-"))
            is_existing = kind == "readme" or (
                kind == "page" and self.is_published and not reads_like_a_brief(blocks)
            )
            return description_in(blocks, file) if is_existing else self._read(blocks)
        return self._text(kind)

    def _formatted(self, is_pdf: bool) -> list[Block]:
        from withme_tui.core.documents.formats.html import html_blocks

        file = self.file
        if is_pdf or file.suffix == ".pdf":
            from withme_tui.core.documents.formats.pdf import pdf_text

            return plain_blocks(self.hide(pdf_text(file)))
        if file.suffix == ".docx":
            from withme_tui.core.documents.formats.word import word_blocks

            return self._hidden(word_blocks(file))
        if file.suffix != ".eml":
            return self._hidden(html_blocks(file.text(_MOST_PAGE_BYTES), file))
        body, is_html = messages.mail_body(file)
        blocks = html_blocks(body, file) if is_html else plain_blocks(self.hide(body))
        return self._hidden(as_letter(blocks))

    def _text(self, kind: str) -> list[Fact]:
        from withme_tui.core.documents.formats import markdown

        file = self.file
        start, has_more = file.start()
        is_markdown = file.suffix in (".md", ".markdown", ".mdx")
        if file.suffix in (".vtt", ".srt"):
            turns = messages.spoken_turns(file.text(2 * MEGABYTE))
            spoken = (Block("paragraph", text, spoken=True, speaker=who) for who, text in turns)
            return self._read(self._hidden(list(spoken)))
        if kind != "readme" and not is_markdown and sheets.is_delimited(start):
            return self._sheets([sheets.delimited_sheet(start, has_more)])
        if kind == "other" and not _reads_as_prose(start):
            raise file.refusal("is not a kind of file withme reads. Describe it in words.")
        text = self.hide(file.text(MAX_PROSE_BYTES))
        if kind == "readme":
            return description_in(markdown.page_blocks(text, file), file)
        blocks = self.file.within_limits(plain_blocks(markdown.unquoted(text)))
        display = markdown.as_displayed if is_markdown or "**" in text else list
        return facts_in_spec(blocks, file.source, display) or Reader(file.source).facts_in(
            display(blocks)
        )

    def _data(self) -> list[Fact]:
        file, value = self.file, value_in(self.file)
        if as_json.is_export(value):
            return as_json.facts_in_export(value, file.source)
        if not self.records_only and not is_api_description(value) and is_brief(value):
            return self._read(self._hidden(list(outline_blocks(value))))
        return shapes_in(value, file.path.name, file.source, self.records_only)

    def _sheets(self, found: list[sheets.Sheet]) -> list[Fact]:
        """A backlog is read row by row. Of anything else, only the names of the columns."""
        file = self.file
        blocks: list[Block] = []
        records, failures = [], []
        has_work = not self.records_only and any(lists_work(sheet.rows) for sheet in found)
        for title, rows, has_more in found:
            name = f"The {title} sheet of {file.path.name}" if len(found) > 1 else file.path.name
            meaning = meaning_of(title) or moscow_of(title)
            if not rows:
                raise file.refusal("is empty. Check that it is the right file.")
            if has_work and (lists_work(rows) or (meaning and meaning.is_rank)):
                blocks += [
                    Block("heading", title if meaning else "Requirements", 2),
                    Block("table", rows=tuple(rows)),
                ]
                if has_more:
                    file.cut(
                        f"is long. Only the first {len(rows):,} rows of {title or 'it'} were read."
                    )
                continue
            try:
                records.append(record(describe_rows(rows, name), file.source))
            except WithmeError as error:
                failures.append(error)
        if failures and not (records or blocks):
            raise failures[0]
        file.cuts += map(str, failures)
        return [*self._read(self._hidden(blocks)), *records]

    def _read(self, blocks: list[Block]) -> list[Fact]:
        blocks, source = self.file.within_limits(blocks), self.file.source
        return facts_in_spec(blocks, source) or Reader(source).facts_in(blocks)

    def _hidden(self, blocks: list[Block]) -> list[Block]:
        return hidden_in(self.file.within_limits(blocks), self.hide)


def _reads_as_prose(text: str) -> bool:
    """Code, logs and settings are thick with digits and symbols."""
    return 20 * len(re.findall(r"[\d=<>{}\[\]\\/_;:$]", text)) < len(text)
