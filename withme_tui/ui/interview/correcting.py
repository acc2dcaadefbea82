"""Lines of the spec with a key for each way of correcting one."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from withme_tui.core.app import reviewing
from withme_tui.core.app.reviewing import Group, Row
from withme_tui.core.interview.read_back import Line
from withme_tui.core.language.clean import shorten
from withme_tui.core.model.actions import Action, Edit, Settle
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.proposals import Decide
from withme_tui.core.model.statements import ROLES, STRENGTHS, Aside
from withme_tui.ui.interview.following import Follower
from withme_tui.ui.interview.runner import Runner
from withme_tui.ui.widgets.dialogs import Menu, Prompt
from withme_tui.ui.widgets.key_bar import KeyBar
from withme_tui.ui.widgets.marked_list import MarkedList
from withme_tui.ui.widgets.spec_lines import entries

ROW_KEYS = [
    Binding("enter", "reword", "reword", tooltip="Reword the marked line"),
    Binding("enter", "answer", "answer", tooltip="Answer the marked question"),
    Binding("enter", "restore", "restore", tooltip="Put the marked aside in the spec"),
    Binding("a", "decide(True)", "accept", tooltip="Accept what is proposed for the marked line"),
    Binding(
        "n", "decide(False)", "decline", tooltip="Decline what is proposed for the marked line"
    ),
    Binding("k", "keep", "ok", tooltip="Confirm a doubtful reading as it is"),
    Binding("s", "strength", "strength", tooltip="Make it must, should or could"),
    Binding("r", "role", "role", tooltip="Make it a requirement, background, out of scope…"),
    Binding("m", "move", "move", tooltip="Move it to another subject"),
    Binding("d", "strike", "strike", tooltip="Strike the marked line"),
    Binding("d", "dismiss_question", "dismiss", tooltip="Dismiss the marked question"),
    Binding("delete", "app.simulate_key('d')"),
    Binding("u", "unmask", "unhide", tooltip="Store the value that was hidden as it was typed"),
    Binding("ctrl+r", "undo", "undo", tooltip="Undo the last step"),
]
_ROW_ACTIONS = {binding.action for binding in ROW_KEYS}
_QUOTED = 40
_UNDO = "Ctrl+R takes that back."


class Correcting(Follower):
    """Each of `ROW_KEYS` does what suits the marked row, and the upper key bar says what."""

    def __init__(self, runner: Runner, notices: Sequence[str] = ()) -> None:
        super().__init__(runner, notices)
        self.list: MarkedList[Row] = MarkedList()
        self._done = ""

    def groups(self) -> list[Group[Row]]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.head()
        yield self.list
        yield from self.foot()
        yield KeyBar(only=_ROW_ACTIONS)
        yield KeyBar(without=_ROW_ACTIONS)

    def on_marked_list_moved(self) -> None:
        self.refresh_bindings()

    def fill(self, cursor: int | None) -> None:
        self.list.fill(entries(self.runner.state, self.groups()), cursor)

    def follow(self) -> None:
        """The cursor goes with its line, or stays in place if that is gone."""
        was, cursor = self.list.marked, self.list.cursor
        groups = self.groups()
        rows = [row for group in groups for row in group.rows]
        same = [n for n, row in enumerate(rows) if was and row.id == was.id]
        if isinstance(was, Line) and was.statements and not same:
            # With another role it has another number.
            first = was.statements[0]
            same = [n for n, r in enumerate(rows) if isinstance(r, Line) and first in r.statements]
        self.list.fill(entries(self.runner.state, groups), same[0] if same else cursor)
        super().follow()

    def tell(self, notices: Sequence[str], error: str = "") -> None:
        done, self._done = self._done, ""
        super().tell(notices or [done] * bool(done and not error), error)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "unmask":
            return self.runner.can_unmask
        if action == "decide":
            return isinstance(self.list.marked, Line) and bool(self.list.marked.proposals)
        return action not in _ROW_ACTIONS or action in {"undo", *self._possible()}

    def action_unmask(self) -> None:
        if not self.runner.busy:
            self.runner.change(lambda session: session.unmask())

    def action_undo(self) -> None:
        self.runner.change(lambda session: session.undo())

    def action_reword(self) -> None:
        line = self._line

        def reword(text: str | None) -> None:
            if text is not None and text != line.text:
                self._correct(line, text, text=text)

        hint = "The spec will say this word for word. Empty text strikes the line."
        self.app.push_screen(Prompt(f"Reword {line.id}", hint, line.text), reword)

    def action_answer(self) -> None:
        line = self._line

        def settle(text: str | None) -> None:
            if text and text.strip():
                self.runner.act(Settle(question=line.id, text=text), text)

        self.app.push_screen(Prompt("Answer an open question", line.text), settle)

    def action_restore(self) -> None:
        if isinstance(aside := self.list.marked, Aside):
            self._act(Edit(statement=aside.id), f"Restored. {_UNDO}")

    def action_decide(self, accept: bool) -> None:
        name = self._line.proposals[0].id
        done = f"{'Accepted' if accept else 'Declined'} the proposal. {_UNDO}"
        self._act(Decide(proposal=name, accept=accept), done)

    def action_strength(self) -> None:
        line = self._line
        following = (STRENGTHS.index(line.strength or "could") + 1) % len(STRENGTHS)
        if not self.runner.busy:
            self._correct(line, strength=STRENGTHS[following])

    def action_keep(self) -> None:
        line = self._line
        if not self.runner.busy:
            self._correct(line, role=line.role, strength=line.strength)
            self.list.action_move(1)

    def action_role(self) -> None:
        row = self.list.marked
        assert isinstance(row, Line | Aside)

        def choose(index: int | None) -> None:
            if index is not None and isinstance(row, Line):
                self._correct(row, role=ROLES[index])
            elif index is not None:
                self.runner.act(Edit(statement=row.id, role=ROLES[index]))

        options = [(role.capitalize(), reviewing.MEANINGS[role]) for role in ROLES]
        current = ROLES.index(row.role) if isinstance(row, Line) else 0
        self.app.push_screen(Menu("Read it as", options, current), choose)

    def action_move(self) -> None:
        self.run_worker(self._move(self._line))

    def action_strike(self) -> None:
        self._take_out("Struck")

    def action_dismiss_question(self) -> None:
        self._take_out("Dismissed")

    @property
    def _line(self) -> Line:
        assert isinstance(self.list.marked, Line)
        return self.list.marked

    def _possible(self) -> set[str]:
        match row := self.list.marked:
            case Aside():
                return {"restore", "role"}
            case Line() if reviewing.is_question(self.runner.state, row):
                return {"answer", "dismiss_question", *["role"] * bool(row.statements)}
            case Line():
                numbered = ["strength", "move"] * (row.role == "requirement")
                return {"reword", "role", "strike", *numbered, *["keep"] * bool(row.doubt)}
        return set()

    def _act(self, action: Action | Decide, done: str = "") -> None:
        # A row that is about to change may not be the one that the key was meant for.
        if not self.runner.busy:
            self._done = done
            self.runner.act(action)

    def _correct(self, line: Line, typed: str = "", **changes: object) -> None:
        self.runner.change(lambda session: reviewing.correct(session, line, **changes), typed)

    def _take_out(self, verb: str) -> None:
        line = self._line
        if not self.runner.busy:
            self._done = f"{verb} “{shorten(line.text, _QUOTED)}” {_UNDO}"
            self.runner.change(lambda session: reviewing.strike(session, line))

    async def _move(self, line: Line) -> None:
        subjects = reviewing.subjects(self.runner.state)
        options = [(subject, "where it is now" * (subject == line.subject)) for subject in subjects]
        options += [("A new subject…", ""), ("Another dimension…", "which bar it counts towards")]
        current = subjects.index(line.subject) if line.subject in subjects else 0
        index = await self.app.push_screen_wait(Menu(f"Move {line.id} to", options, current))
        if index is None:
            return
        if index < len(subjects):
            self._correct(line, subject=subjects[index])
        elif index == len(subjects):
            prompt = Prompt(f"Move {line.id} to", "The heading that it goes under in the spec.")
            if subject := (await self.app.push_screen_wait(prompt) or "").strip():
                self._correct(line, subject=subject)
        else:
            menu = Menu(f"Count {line.id} towards", [(d.capitalize(), "") for d in DIMENSIONS])
            if (index := await self.app.push_screen_wait(menu)) is not None:
                self._correct(line, dimension=DIMENSIONS[index])
