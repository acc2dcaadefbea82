"""Reading lines out, and correcting them, in the line-by-line interview."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import click

from withme_tui.core.app import reviewing
from withme_tui.core.app.reviewing import Group, Row
from withme_tui.core.app.session import Session
from withme_tui.core.app.stages import just_set_aside
from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.read_back import Line
from withme_tui.core.model.actions import Edit, Keep, Settle
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import ROLES, STRENGTHS, Aside, Strength

HELP = f"""\
/fix                list how the last answer was read; /review lists the whole spec
/edit R3 TEXT       reword a line; /remove R3 strikes it; /ok R3 confirms a doubtful one
/must R3            change its strength; also /should and /could
/role R3 ROLE       make it {", ".join(ROLES[:-1])} or {ROLES[-1]}
/move R3 SUBJECT    put it under another heading, or count it towards another dimension
/restore A1         put an aside in the spec; /restore alone takes the last answer's
/answer Q1 TEXT     answer an open question; /dismiss Q1 drops it
/keep -F2 +F7       keep the ticked facts, less and plus some; /keep F1 F3-F5 keeps only those"""
_TO_CORRECT = (
    "To correct a line: /edit, /remove, /must, /should, /could, /role or /move, then its id. "
    "/help has the rest."
)
_FACTS = re.compile(r"([+-]?)F?(\d{1,6})(?:-F?(\d{1,6}))?", re.IGNORECASE)


class PlainReview:
    """The read-back's commands. Each says what it changed, so the list need not be read again."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._questions: dict[str, str] = {}
        """Short names for open questions. One never passes to another question."""
        edits: dict[str, Callable[[str], object]] = {
            "/edit": self._reword,
            "/remove": self._strike,
            "/dismiss": self._strike,
            "/ok": self._confirm,
            "/role": self._set_role,
            "/move": self._move,
            "/restore": self._restore,
            "/answer": self._answer,
            **{f"/{s}": partial(self._set_strength, s) for s in STRENGTHS},
        }
        self.commands: dict[str, Callable[[str], object]] = {
            "/fix": lambda _: self._list(reviewing.last_answer(session.state)),
            "/review": lambda _: self.read_back(),
            "/keep": lambda text: session.act(Keep(facts=_kept(session.state, text))),
            **{name: partial(self._telling_changes, edit) for name, edit in edits.items()},
        }

    def read_back(self) -> None:
        click.echo(reviewing.tally(self._session.state).replace(" · ", ", ") + ".")
        self._list(reviewing.whole(self._session.state))

    def list_facts(self) -> None:
        for title, rows in reviewing.found(self._session.state.proposed_facts):
            click.echo(f"{title}:")
            for number, fact in rows:
                marks = [f"F{number}", fact.strength, None if fact.ticked else "not ticked"]
                words = reviewing.worded(fact)
                click.echo(f"  {', '.join(filter(None, marks))}: {words} ({fact.source})")
        click.echo("/keep -F2 +F7 keeps the ticked ones without F2 and with F7.")

    def _list(self, groups: list[Group[Row]]) -> None:
        for title, rows in groups:
            click.echo(f"{title}:")
            for row in rows:
                click.echo(f"  {self._said(row, in_full=title == reviewing.DOUBTFUL)}")
        click.echo(_TO_CORRECT if groups else "There is nothing to list.")

    def _said(self, row: Row, in_full: bool) -> str:
        """`in_full` adds what a heading would otherwise say."""
        credits = reviewing.credits(self._session.state, row)
        whose = f" ({', '.join(credits)})" if credits else ""
        if isinstance(row, Aside):
            return f"{row.id}: {row.text}{whose}"
        marks = [self._name(row), row.strength or (row.role if in_full else "")]
        marks += [f"under {row.subject}"] if in_full and row.strength and row.subject else []
        offers = "".join(f" Proposal {p.id}: {reviewing.proposed(row, p)}." for p in row.proposals)
        doubt = f" Check: {row.doubt}" if row.doubt else ""
        return f"{', '.join(filter(None, marks))}: {row.text}{whose}{offers}{doubt}"

    def _name(self, row: Row) -> str:
        if not reviewing.is_question(self._session.state, row):
            return row.id
        return self._questions.setdefault(row.id, f"Q{len(self._questions) + 1}")

    def _rows(self) -> dict[str, Row]:
        groups = reviewing.whole(self._session.state)
        return {self._name(row): row for group in groups for row in group.rows}

    def _telling_changes(self, edit: Callable[[str], object], text: str) -> None:
        before = self._rows()
        edit(text)
        after = self._rows()
        told = [f"{name} is gone." for name in before if name not in after]
        told += [f"Now {self._said(r, True)}" for n, r in after.items() if before.get(n) != r]
        click.echo("\n".join(told) or "That changed nothing.")

    def _parts(self, text: str, example: str, needs_more: bool = True) -> tuple[str, str]:
        """The id that a command names, and what follows it."""
        name, _, more = text.partition(" ")
        if not name or needs_more != bool(more.strip()):
            raise WithmeError(f"Write it like this: {example}")
        ids = {short: question for question, short in self._questions.items()}
        return ids.get(name.upper(), name.upper()), more.strip()

    def _row(self, name: str) -> Row | None:
        return next((row for row in self._rows().values() if row.id == name), None)

    def _correct(self, name: str, **changes: Any) -> None:
        """A name that is no line's may still be a statement's, or an aside's."""
        if isinstance(line := self._row(name), Line):
            reviewing.correct(self._session, line, **changes)
        else:
            self._session.act(Edit(statement=name, **changes))

    def _reword(self, text: str) -> None:
        name, words = self._parts(text, "/edit R3 It runs on Linux.")
        self._correct(name, text=words)

    def _answer(self, text: str) -> None:
        name, words = self._parts(text, "/answer Q1 Up to 20 people.")
        self._session.act(Settle(question=name, text=words))

    def _strike(self, text: str) -> None:
        name, _ = self._parts(text, "/remove R3, or /dismiss Q1", needs_more=False)
        if isinstance(row := self._row(name), Line):
            reviewing.strike(self._session, row)
        else:
            self._session.act(Edit(statement=name, text=""))

    def _confirm(self, text: str) -> None:
        name, _ = self._parts(text, "/ok R3", needs_more=False)
        if not isinstance(line := self._row(name), Line):
            raise WithmeError(f"There is no line {name}. /review lists them.")
        self._correct(name, role=line.role, strength=line.strength)

    def _set_strength(self, strength: Strength, text: str) -> None:
        name, _ = self._parts(text, f"/{strength} R3", needs_more=False)
        self._correct(name, strength=strength)

    def _set_role(self, text: str) -> None:
        name, wanted = self._parts(text, "/role R3 background")
        for role in ROLES:
            if role == wanted.lower():
                self._correct(name, role=role)
                return
        raise WithmeError(f"There is no role {wanted}. Choose from {', '.join(ROLES)}.")

    def _move(self, text: str) -> None:
        name, place = self._parts(text, "/move R3 Payments")
        subjects = {s.lower(): s for s in reviewing.subjects(self._session.state)}
        dimension = next((d for d in DIMENSIONS if d == place.lower()), None)
        subject = subjects.get(place.lower(), None if dimension else place)
        self._correct(name, subject=subject, dimension=dimension)
        if dimension:
            click.echo(f"{name} now counts towards {dimension}.")

    def _restore(self, text: str) -> None:
        names = text.upper().split() or [a.id for a in just_set_aside(self._session.state)]
        if not names:
            raise WithmeError("Nothing was just set aside. Name an aside, as in /restore A1.")
        for name in names:
            self._session.act(Edit(statement=name))


def _kept(state: Interview, text: str) -> tuple[int, ...]:
    """Bare numbers name all that is kept. Signed ones change what is ticked."""
    named: dict[str, set[int]] = {"": set(), "+": set(), "-": set()}
    for word in text.replace(",", " ").split():
        if not (match := _FACTS.fullmatch(word)):
            raise WithmeError("Write it like this: /keep -F2 +F7, or /keep F1 F3-F5")
        named[match[1]].update(_between(int(match[2]), int(match[3] or match[2]), state))
    ticked = {number for number, fact in enumerate(state.proposed_facts, 1) if fact.ticked}
    return tuple(sorted(((named[""] or ticked) | named["+"]) - named["-"]))


def _between(first: int, last: int, state: Interview) -> Iterable[int]:
    first, last = sorted((first, last))
    if not state.proposed_facts:
        raise WithmeError("No facts are waiting to be confirmed.")
    if first < 1 or last > len(state.proposed_facts):
        raise WithmeError(f"The facts are F1 to F{len(state.proposed_facts)}.")
    return range(first, last + 1)
