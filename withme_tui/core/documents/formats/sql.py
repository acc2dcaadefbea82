"""The tables that a schema, a migration or a dump creates or extends. Its rows are never parsed."""

import logging
import re
from contextlib import suppress

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from withme_tui.core.documents.formats.opened import Opened
from withme_tui.core.documents.records import naming
from withme_tui.core.files.loading import MEGABYTE
from withme_tui.core.language.clean import straighten
from withme_tui.core.language.inflect import counted

MAX_BYTES = 20 * MEGABYTE
MAX_STATEMENTS = 1_000
_LONGEST_STATEMENT = 50_000
_DIALECTS = ("postgres", "mysql", "sqlite", "tsql", "oracle")
_START = re.compile(r"(?im)^[ \t]*(?:CREATE(?: +\w+){0,2}|ALTER)\s+TABLE\b")
_END = re.compile(r"(?im);[ \t]*(?:--.*)?$|^(?=[ \t]*(?:GO *$|CREATE |INSERT ))")
_BLOCK_COMMENT = re.compile(r"(?ms)^/\*.*?(?:\*/|\Z)")

# It logs each statement that it does not know, which would be printed across the screen.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())


def describe_sql(file: Opened) -> list[str]:
    """One sentence for each table."""
    text, has_more = file.start(MAX_BYTES)
    text = straighten(_BLOCK_COMMENT.sub("", text))
    tables: dict[str, list[str]] = {}
    created: set[str] = set()
    unread = 0
    for number, start in enumerate(_START.finditer(text)):
        if number == MAX_STATEMENTS or file.is_late:
            file.cut(f"is long. Only its first {number:,} table statements were read.")
            break
        end = _END.search(text, start.end(), start.end() + _LONGEST_STATEMENT)
        statement = text[start.start() : end.end() if end else start.end() + _LONGEST_STATEMENT]
        parsed = _parsed(statement)
        unread += not parsed and bool(re.search(r"(?i)\bCREATE\b|\bCOLUMN\b", statement))
        for change in parsed:
            _apply(change, tables, created)
    if has_more:
        file.cut(f"is long. Only its first {MAX_BYTES / MEGABYTE:g} MB were read.")
    if unread:
        file.cut(f"has {counted(unread, 'table statement')} that could not be parsed.")
    return [
        f"The {table} table {'has' if table in created else 'gains'} {naming('column', columns)}."
        for table, columns in tables.items()
        if columns
    ]


def _parsed(statement: str) -> list[exp.Create | exp.Alter]:
    """A file seldom says whose SQL it is, so the first dialect that understands it is taken."""
    for dialect in _DIALECTS:
        with suppress(SqlglotError, RecursionError):
            found = sqlglot.parse(statement, read=dialect)
            if changes := [one for one in found if isinstance(one, exp.Create | exp.Alter)]:
                return changes
    return []


def _apply(change: exp.Create | exp.Alter, tables: dict[str, list[str]], created: set[str]) -> None:
    table = change.find(exp.Table)
    if table is None:
        return
    columns = tables.setdefault(table.name, [])
    if isinstance(change, exp.Create):
        parts = change.this.expressions
        columns[:] = [p.name for p in parts if isinstance(p, exp.ColumnDef | exp.Identifier)]
        created.add(table.name)
        return
    for action in change.args.get("actions") or []:
        if isinstance(action, exp.Drop):
            dropped = {name.name for name in action.find_all(exp.Identifier)}
            columns[:] = [column for column in columns if column not in dropped]
        elif isinstance(action, exp.RenameColumn):
            old, new = action.this.name, action.args["to"].name
            columns[:] = [new if column == old else column for column in columns]
        else:
            added = (column.name for column in action.find_all(exp.ColumnDef))
            columns += [name for name in added if name not in columns]
