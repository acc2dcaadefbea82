"""The whole spec, to correct: on the way, as the read-back, and once it is finished."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from withme_tui.core.app import reviewing
from withme_tui.core.app.reviewing import Group, Row
from withme_tui.core.app.stages import ACCEPT, GO_DEEPER, stage_of
from withme_tui.core.interview.proposals import for_read_back
from withme_tui.core.interview.summary import summarise
from withme_tui.core.model.actions import Answer, Note, Reopen
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import ALL, Decide
from withme_tui.ui.drawing.text import clickable, muted, wrap
from withme_tui.ui.interview.correcting import ROW_KEYS, Correcting
from withme_tui.ui.interview.keys import GAUGES
from withme_tui.ui.interview.runner import Runner
from withme_tui.ui.widgets.dialogs import Prompt


class ReadBackScreen(Correcting):
    """Closes by itself when a change brings up a question."""

    HELP = GAUGES
    BINDINGS: ClassVar[list[BindingType]] = [
        *ROW_KEYS,
        Binding("y", "accept", "yes, finish", tooltip="Accept the spec, and finish"),
        Binding("1", "accept"),
        Binding("enter", "save_unmarked"),
        Binding("escape", "back", "back", tooltip="Go back to the conversation"),
        Binding("ctrl+o", "back"),
        Binding("ctrl+s", "save_finished", "save", tooltip="Save the spec"),
        Binding("ctrl+t", "note", "add or change", tooltip="Add something, or change a decision"),
        Binding("g", "deeper", "go deeper", tooltip="Go deeper, with ten more questions"),
        Binding("p", "take_all", "accept proposals", tooltip="Accept every waiting proposal"),
        Binding("ctrl+s", "save", "save", tooltip="Save the spec as it stands"),
        Binding("c", "copy", "copy", tooltip="Copy the spec as Markdown"),
        Binding("f4", "scores('progress')", "scores", tooltip="Open every score, with its reasons"),
    ]

    def __init__(self, runner: Runner, notices: Sequence[str] = ()) -> None:
        super().__init__(runner, notices)
        state = runner.state
        self._stage = stage_of(state)
        self._pairs = len(state.open_pairs)
        self._checked = reviewing.doubted(state)
        self._is_wanted = True

    @property
    def is_wanted(self) -> bool:
        return self._is_wanted

    def groups(self) -> list[Group[Row]]:
        return reviewing.whole(self.runner.state, self._checked)

    def above(self, width: int) -> list[Content]:
        return [line for text in _introduction(self.runner.state) for line in wrap(text, width)]

    def on_mount(self) -> None:
        self.list.border_title = Content(reviewing.tally(self.runner.state))
        self.fill(None if self._stage == "finished" else 0)

    def follow(self) -> None:
        state, was = self.runner.state, self._stage
        self._stage = stage_of(state)
        self._is_wanted = self._stage in ("read_back", "finished") or (
            self._stage == was and len(state.open_pairs) <= self._pairs
        )
        if self._stage == "finished" and was != "finished":
            # The rest of a typed "yes" must not edit the first line.
            self._checked.clear()
            self.list.cursor = None
            self.list.scroll_home(animate=False)
        self._pairs = len(state.open_pairs)
        self.list.border_title = Content(reviewing.tally(state))
        super().follow()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_finished = self._stage == "finished"
        applies = {
            "accept": self._stage == "read_back",
            "save_unmarked": is_finished and self.list.cursor is None,
            "save_finished": is_finished,
            "back": not is_finished,
            "deeper": self._stage in ("read_back", "finished"),
            "take_all": bool(for_read_back(self.runner.state)),
        }
        return applies.get(action, True) and super().check_action(action, parameters)

    def action_accept(self) -> None:
        # An Enter that follows at once must not open the marked line.
        if not self.runner.busy:
            self.list.cursor = None
        self._act(Answer(choice=ACCEPT))

    def action_deeper(self) -> None:
        self._act(Reopen() if self._stage == "finished" else Answer(choice=GO_DEEPER))

    def action_take_all(self) -> None:
        self._act(Decide(proposal=ALL, accept=True))

    def action_note(self) -> None:
        def note(text: str | None) -> None:
            if text and text.strip():
                self.runner.act(Note(text=text), text)

        hint = "Say what is missing, or what has changed. You are asked before a line is replaced."
        self.app.push_screen(Prompt("Add or change", hint), note)

    def action_copy(self) -> None:
        from withme_tui.ui.widgets.saving import copy_spec

        copy_spec(self.app, self.runner.state)

    def action_save(self) -> None:
        if not self.runner.busy:
            self.run_worker(self._save())

    action_save_finished = action_save_unmarked = action_save

    async def _save(self) -> None:
        from withme_tui.ui.widgets.saving import save_spec

        if path := await save_spec(self.app, self.runner.state, self.runner.take_in):
            if path not in self.runner.saved_to:
                self.runner.saved_to.append(path)
            self.tell([f"Saved to {path}"])


def _introduction(state: Interview) -> Iterator[Content]:
    stage = stage_of(state)
    if stage == "finished":
        yield from _summary(state)
    elif stage == "read_back" and state.question:
        yield Content.styled(state.question.text, "bold")
        if for_read_back(state):
            yield muted("A yes also accepts the proposals (→) that you have not declined.")
    else:
        yield Content.styled("The spec so far", "bold")


def _summary(state: Interview) -> Iterator[Content]:
    verdict = Content.styled(
        reviewing.verdict(state), "bold $success" if state.ready else "$warning"
    )
    can_mend = bool(state.open_questions) and not state.ready
    yield verdict + muted(" The open questions (?) below can still be answered." * can_mend)
    summary = summarise(state)
    yield muted(f"{reviewing.asked(state)} · {len(state.clear)} of {len(DIMENSIONS)} clear")
    figures = (
        f"Mean reward {summary.avg_reward:.2f} (question quality) · uncertainty removed "
        f"{summary.total_info_gain:.2f}, {summary.session_efficiency:.3f} each"
    )
    yield clickable(muted(figures), "screen.scores('progress')")
