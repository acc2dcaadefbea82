"""The interview line by line, for screen readers and terminals that cannot draw."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from withme_tui.core.app.session import Session
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import decode
from withme_tui.core.interview.summary import summarise
from withme_tui.core.language.inflect import counted
from withme_tui.core.model import actions
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.questions import Question
from withme_tui.core.spec.formats import AlreadyExists, render, save, usual_path

if TYPE_CHECKING:
    from withme_tui.cli.plain_model import PlainModel

_HELP = """\
Type an answer and press Enter. End a line with a backslash to go on to another line.
/skip               pass over the question
/undo               take back the last step
/why                why this is asked, with an example answer
/note TEXT          add a thought
/editor             write the answer in your editor
/drafts, /pick N    list the other draft questions, and be asked one
/ask QUESTION       be asked a question of your own
/status             how uncertain each dimension is
/spec               read the spec so far
/edit S3 TEXT       reword a statement; /move S3 data; /remove S3
/finish             finish now, with the gaps listed as open
/deeper             reopen a finished interview
/quit               stop here; `withme resume` continues"""


class _Quit(Exception):
    pass


class PlainFrontEnd:
    """Asks on standard output and listens on standard input."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._model: PlainModel | None = None
        act = session.act
        self._commands: dict[str, Callable[[str], object]] = {
            "/help": lambda _: click.echo(_HELP + (self._model.HELP if self._model else "")),
            "/skip": lambda _: act(actions.Skip()),
            "/undo": lambda _: session.undo(),
            "/why": lambda _: act(actions.Explain()),
            "/note": lambda text: act(actions.Note(text=text)),
            "/editor": lambda _: act(actions.Answer(text=_from_editor()), click.echo),
            "/drafts": lambda _: self._list_drafts(),
            "/pick": lambda text: act(actions.Pick(draft=_number(text))),
            "/ask": lambda text: act(actions.AskOwn(text=text)),
            "/status": lambda _: self._show_status(),
            "/spec": lambda _: click.echo(render(session.state, "markdown")),
            "/edit": lambda text: act(_rewording(text)),
            "/move": lambda text: act(_move(text)),
            "/remove": lambda text: act(actions.Edit(statement=text, text="")),
            "/finish": lambda _: act(actions.Finish()),
            "/deeper": lambda _: act(actions.Reopen()),
        }

    def run(self, references: Sequence[str], idea: str = "") -> None:
        click.echo("withme. Answer in your own words. Type /help for commands.")
        if self._session.workspace.model or self._session.state.open_proposals:
            from withme_tui.cli.plain_model import PlainModel

            self._model = PlainModel(self._session)
            self._commands |= self._model.commands
        if idea:
            self._session.act(actions.Answer(text=idea), click.echo)
        if references:
            self._session.attach(references, click.echo)
        if self._session.unsent:
            click.echo(f"You had typed, but not sent: {self._session.unsent}")
        try:
            self._converse()
            self._hand_over()
        except (_Quit, KeyboardInterrupt):
            state = self._session.state
            if state.turns and not state.done:
                click.echo(f"\nSaved. Continue with: withme resume {state.session_id}")

    def _converse(self) -> None:
        shown = None
        if self._session.state.done:
            click.echo("This interview is finished. Type /deeper to reopen it, or press Enter.")
            if (line := _read_line()).startswith("/"):
                self._try(line)
        while True:
            state = self._session.state
            own = () if state is shown else state.notices
            for notice in (*own, *self._session.workspace.take_notices()):
                click.echo(notice)
            if state.question is None:
                return
            if self._model:
                self._model.tell_news()
            if state is not shown:
                self._ask(state.question)
            if shown is None:
                # The terminal holds what is typed meanwhile.
                self._session.warm_up()
            line = _read_line()
            # What the model added meanwhile is no reason to read the question out again.
            try:
                shown = self._session.take_help()
            except WithmeError as error:
                click.echo(str(error))
            else:
                self._try(line)

    def _try(self, line: str) -> None:
        before = self._session.state
        word, _, rest = line.strip().partition(" ")
        try:
            if word == "/quit":
                raise _Quit
            if word in self._commands:
                self._commands[word](rest.strip())
            elif not line.strip() and before.phase == "0" and not before.proposed_facts:
                self._session.act(actions.Skip())
            elif word[:1] == "/" and word[1:].isalpha() and before.phase != "0" and not rest:
                raise WithmeError(f"There is no command {word}. Type /help to list them.")
            else:
                self._session.act(actions.Answer(text=line), click.echo)
        except WithmeError as error:
            click.echo(str(error))
        turns = self._session.state.turns
        if len(turns) > len(before.turns) and turns[-1].statements:
            click.echo(f"Noted {counted(len(turns[-1].statements), 'statement')}.")

    def _ask(self, question: Question) -> None:
        state = self._session.state
        click.echo()
        if state.position:
            click.echo("Question {} of about {}.".format(*state.position))
        lines = [question.text, *question.quotes, question.reason]
        lines += [f"Type {number}: {choice}" for number, choice in enumerate(question.choices, 1)]
        lines += [f"Ideas: {'; '.join(question.ideas)}."] if question.ideas else []
        lines += self._model.remarks(question) if self._model else []
        click.echo("\n".join(line for line in lines if line))

    def _list_drafts(self) -> None:
        drafts = self._session.state.drafts
        for number, draft in enumerate(drafts, 1):
            reward = f" Reward {draft.reward.total_reward:.2f}." if draft.reward else ""
            mark = " Written by the model." if draft.author == "model" else ""
            click.echo(f"{number}. {draft.text}{reward}{mark}")
        if not drafts:
            click.echo("This question has no other drafts.")

    def _show_status(self) -> None:
        state = self._session.state
        for dimension in DIMENSIONS:
            covered, total = state.coverage(dimension)
            click.echo(
                f"{dimension.title()}: uncertainty {state.uncertainties[dimension]:.2f}, "
                f"{covered} of {total} facets covered."
            )

    def _hand_over(self) -> None:
        state = self._session.state
        summary = summarise(state)
        click.echo(f"\n{render(state, 'markdown')}")
        click.echo(
            f"{counted(summary.total_questions, 'question')}, {summary.dimensions_resolved} of "
            f"{len(DIMENSIONS)} dimensions resolved. "
            f"To get it again: withme export {state.session_id}"
        )
        usual = usual_path(state, "markdown", Path())
        while True:
            click.echo(f"Save it as {usual}? Type yes, no or another file name.")
            reply = _read_line().strip()
            if reply.lower() in ("n", "no", "/quit"):
                return
            is_usual = reply.lower() in ("", "y", "yes")
            if self._save(usual if is_usual else Path(reply).expanduser()):
                return

    def _save(self, path: Path, overwrite: bool = False) -> bool:
        try:
            save(self._session.state, "markdown", path, overwrite=overwrite)
        except AlreadyExists:
            click.echo(f"{path} exists. Replace it? Type yes or no.")
            return _read_line().strip().lower() in ("y", "yes") and self._save(path, overwrite=True)
        except WithmeError as error:
            click.echo(str(error))
            return False
        click.echo(f"Saved {path}.")
        return True


def _read_line() -> str:
    lines: list[str] = []
    while not lines or lines[-1].endswith("\\"):
        click.echo("> ", nl=False)
        if not (line := sys.stdin.buffer.readline()):
            if not lines:
                raise _Quit
            break
        try:
            lines.append(decode(line, "That line").rstrip("\n"))
        except WithmeError as error:
            click.echo(str(error))
    return "\n".join(line.removesuffix("\\") for line in lines)


def _from_editor() -> str:
    try:
        return click.edit("", extension=".md") or ""
    except click.ClickException as error:
        raise WithmeError(f"{error.message}. Set $EDITOR to your editor.") from None


def _number(text: str) -> int:
    if not text.isdecimal() or len(text) > 3:
        raise WithmeError("Give the draft's number, as in /pick 2.")
    return int(text)


def _rewording(text: str) -> actions.Edit:
    statement, _, words = text.partition(" ")
    if not words.strip():
        raise WithmeError("Give the id and the new words, as in /edit S3 It runs on Linux.")
    return actions.Edit(statement=statement, text=words)


def _move(text: str) -> actions.Edit:
    statement, _, name = text.partition(" ")
    for dimension in DIMENSIONS:
        if dimension == name.strip().lower():
            return actions.Edit(statement=statement, dimension=dimension)
    raise WithmeError(f"Give the id and one of {', '.join(DIMENSIONS)}, as in /move S3 data.")
