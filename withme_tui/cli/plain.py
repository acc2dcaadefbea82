"""The interview line by line, for screen readers and terminals that cannot draw."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import click

from withme_tui.cli import plain_review, plain_saving
from withme_tui.cli.options import has_screen
from withme_tui.cli.plain_input import Quit, agrees, from_editor, read_line
from withme_tui.core.app import encoder, exporting, reviewing
from withme_tui.core.app.session import Session
from withme_tui.core.app.stages import stage_of
from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.listen.receipt import receipt
from withme_tui.core.model import actions
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.questions import Question

if TYPE_CHECKING:
    from withme_tui.cli.plain_model import PlainModel

_HELP = f"""\
Type an answer and press Enter. End a line with a backslash to go on to another line.
/skip               pass over the question
/undo               take back the last step
/why                why this is asked, with an example answer
/note TEXT          add a thought, or change a decision
/editor             write the answer in your editor
/drafts, /pick N    list the other draft questions, and be asked one
/ask QUESTION       be asked a question of your own
/status             how uncertain each dimension is
{plain_review.HELP}
/unmask             store a value that was hidden as a secret as you typed it
/spec, /save [FILE] read the spec so far, or save it
/finish             finish now, with the gaps listed as open
/deeper             reopen a finished interview
/quit               stop here; `withme resume` continues"""


class PlainFrontEnd:
    """Asks on standard output and listens on standard input."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._model: PlainModel | None = None
        self._review = plain_review.PlainReview(session)
        self._told = session.state.but(notices=())
        self._commands: dict[str, Callable[[str], object]] = {
            "/help": lambda _: click.echo(_HELP + (self._model.HELP if self._model else "")),
            "/skip": lambda _: self._act(actions.Skip()),
            "/undo": lambda _: session.undo(),
            "/why": lambda _: self._act(actions.Explain()),
            "/note": lambda text: self._act(actions.Note(text=text)),
            "/editor": lambda _: self._act(actions.Answer(text=from_editor())),
            "/drafts": lambda _: self._list_drafts(),
            "/pick": lambda text: self._act(actions.Pick(draft=_number(text))),
            "/ask": lambda text: self._act(actions.AskOwn(text=text)),
            "/status": lambda _: self._show_status(),
            "/unmask": lambda _: session.unmask(),
            "/spec": lambda _: click.echo(exporting.text_of(session.state, "markdown")),
            "/save": lambda name: plain_saving.save(session, name),
            "/finish": lambda _: self._act(actions.Finish()),
            "/deeper": lambda _: self._act(actions.Reopen()),
            **self._review.commands,
        }

    def run(self, references: Sequence[str], idea: str = "") -> None:
        session = self._session
        click.echo("withme. Answer in your own words. Type /help for commands.")
        try:
            self._offer_encoder()
            if session.workspace.model or session.state.open_proposals:
                from withme_tui.cli.plain_model import PlainModel

                self._model = PlainModel(session)
                self._commands |= self._model.commands
            if idea:
                self._act(actions.Answer(text=idea))
                self._tell_news()
            if references:
                session.attach(references, click.echo)
            if session.unsent:
                click.echo(f"You had typed, but not sent: {session.unsent}")
            if session.state.question is None:
                self._revisit()
            self._converse()
            while not self._hand_over():
                self._converse()
        except (Quit, KeyboardInterrupt):
            if (session.state.turns or session.state.proposed_facts) and not session.state.done:
                click.echo(f"\nSaved. Continue with: withme resume {session.state.session_id}")

    def _offer_encoder(self) -> None:
        settings = self._session.workspace.settings
        if not (has_screen() and encoder.should_offer(settings)):
            return
        from withme_tui.cli.setup import set_up

        encoder.remember_offer(settings)
        try:
            click.echo(set_up(settings) if agrees(encoder.OFFER) else encoder.DECLINED)
        except WithmeError as error:
            click.echo(str(error))

    def _revisit(self) -> None:
        """A finished interview takes changes until an empty line, or a question comes up."""
        self._review.read_back()
        click.echo(
            "This interview is finished. /note changes a decision, and /deeper reopens it. "
            "Press Enter to go on to the spec."
        )
        while self._session.state.question is None and (line := read_line().strip()):
            self._try(line if line.startswith("/") else f"/note {line}")
            self._tell_news()

    def _converse(self) -> None:
        asked: tuple[object, ...] = ()
        while True:
            self._tell_news()
            state = self._session.state
            if state.question is None:
                return
            if self._model:
                self._model.tell_news()
            # A correction is no reason to read the question out again.
            now = (
                state.question.text,
                state.question.about,
                len(state.turns),
                state.proposed_facts,
            )
            if now != asked:
                self._ask(state.question)
            if not asked:
                # The terminal holds what is typed meanwhile.
                self._session.warm_up()
            asked, line = now, read_line()
            try:
                self._told = self._session.take_help()
            except WithmeError as error:
                click.echo(str(error))
            else:
                self._try(line)

    def _act(self, action: actions.Action) -> None:
        self._session.act(action, click.echo)

    def _try(self, line: str) -> None:
        before = self._session.state
        word, _, rest = line.strip().partition(" ")
        try:
            if word == "/quit":
                raise Quit
            if word in self._commands:
                self._commands[word](rest.strip())
            elif not line.strip() and before.phase == "0" and not before.proposed_facts:
                self._act(actions.Skip())
            elif word[:1] == "/" and word[1:].isalpha() and before.phase != "0" and not rest:
                raise WithmeError(f"There is no command {word}. Type /help to list them.")
            else:
                self._act(actions.Answer(text=line))
        except WithmeError as error:
            click.echo(str(error))

    def _tell_news(self) -> None:
        """How a new answer was read, and each notice once."""
        state, told = self._session.state, self._told
        if len(state.turns) > len(told.turns) and (reading := receipt(state)):
            has_lines = bool(reviewing.last_answer(state))
            click.echo(f"{reading} Type /fix to correct that." if has_lines else reading)
        own = () if state is told else state.notices
        for notice in (*own, *self._session.workspace.take_notices()):
            click.echo(notice)
        if state is not told and self._session.can_unmask:
            click.echo("If that was no secret, type /unmask.")
        self._told = state

    def _ask(self, question: Question) -> None:
        state, stage = self._session.state, stage_of(self._session.state)
        click.echo()
        if state.position:
            click.echo("Question {} of about {}.".format(*state.position))
        if stage == "facts":
            self._review.list_facts()
        elif stage == "read_back":
            self._review.read_back()
        quotes = [q for q in question.quotes if stage == "answer" and q not in question.text]
        lines = [question.text, *quotes, question.reason]
        lines += [f"Asked by the {question.author}."] * (question.author in ("model", "agent"))
        if question.recommendation:
            lines.append(f"Recommended: {question.recommendation} {question.recommendation_reason}")
        lines += [f"Type {number}: {choice}" for number, choice in enumerate(question.choices, 1)]
        lines += [f"Ideas: {'; '.join(question.ideas)}."] if question.ideas else []
        lines += self._model.remarks(question) if self._model else []
        click.echo("\n".join(line for line in lines if line))

    def _list_drafts(self) -> None:
        drafts = self._session.state.drafts
        for number, draft in enumerate(drafts, 1):
            reward = f" Reward {draft.reward.total_reward:.2f}." if draft.reward else ""
            mark = f" Written by the {draft.author}." * (draft.author in ("model", "agent"))
            click.echo(f"{number}. {draft.text}{reward}{mark}")
        if not drafts:
            click.echo("This question has no other drafts.")

    def _show_status(self) -> None:
        state = self._session.state
        for dimension in DIMENSIONS:
            covered, total = state.coverage(dimension)
            click.echo(
                f"{dimension.title()}: uncertainty {state.uncertainties[dimension]:.2f}, "
                f"{covered} of {total} facets covered{', clear' * (dimension in state.clear)}."
            )

    def _hand_over(self) -> bool:
        """Show the spec and offer to save it. False if a change has raised a question instead."""
        session = self._session
        click.echo(f"\n{exporting.text_of(session.state, 'markdown')}")
        click.echo(
            f"{reviewing.asked(session.state)}, {len(session.state.clear)} of "
            f"{len(DIMENSIONS)} dimensions clear. {reviewing.verdict(session.state)}\n"
            f"/review lists its lines to change. "
            f"To get it again: withme export {session.state.session_id}"
        )
        while session.state.question is None:
            usual = plain_saving.usual_path(session)
            click.echo(f"Save it as {usual}? Type yes, no or another file name.")
            reply = read_line().strip()
            if reply.lower() in ("n", "no", "/quit"):
                return True
            if reply.partition(" ")[0] in self._commands:
                self._try(reply)
                self._tell_news()
                continue
            try:
                if plain_saving.save(session, "" if reply.lower() in ("", "y", "yes") else reply):
                    return True
            except WithmeError as error:
                click.echo(str(error))
        return False


def _number(text: str) -> int:
    if not text.isdecimal() or len(text) > 3:
        raise WithmeError("Give the draft's number, as in /pick 2.")
    return int(text)
