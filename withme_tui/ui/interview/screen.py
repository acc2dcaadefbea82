"""The interview: the conversation, the answer box, and the gauges that there is room for."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.events import ScreenResume

from withme_tui.core.app.stages import Stage, confirming_choice, just_set_aside, stage_of
from withme_tui.core.interview.listen.receipt import receipt
from withme_tui.core.model.actions import Answer, Edit, Finish, Note
from withme_tui.core.model.interview import Interview
from withme_tui.ui.interview.answering import Answering
from withme_tui.ui.interview.encoder_offer import EncoderOffer
from withme_tui.ui.interview.following import Follower
from withme_tui.ui.interview.keys import HELP, KEYS
from withme_tui.ui.interview.runner import Crash, Outcome, Progress, Runner
from withme_tui.ui.widgets.key_bar import KeyBar
from withme_tui.ui.widgets.panel import Panel


class InterviewScreen(Answering):
    """Turns keys into actions for the runner, and draws each state that comes back."""

    AUTO_FOCUS = "TextBox"
    HELP = HELP
    BINDINGS: ClassVar[list[BindingType]] = [*KEYS]

    def __init__(self, runner: Runner, references: Sequence[str] = (), idea: str = "") -> None:
        super().__init__(runner)
        self._references, self._idea = references, idea
        self._offer = EncoderOffer(runner)
        self._undone = ""
        self._stage: Stage = "answer"

    def compose(self) -> ComposeResult:
        yield self._board
        yield self._offer
        if self.runner.settings.llm.is_set or self.runner.state.open_proposals:
            from withme_tui.ui.interview.model_line import ModelLine

            yield ModelLine(self.runner)
        yield KeyBar()

    def on_mount(self) -> None:
        self.runner.post = self.post_message
        self._draw()
        if self._idea:
            self._reader.show(
                self._conversation.waiting(self.runner.state, [self._idea], "Reading")
            )
        self.call_after_refresh(self._finish_opening)

    def on_screen_resume(self, event: ScreenResume) -> None:
        # At launch the styles have only just been applied.
        event.refresh_styles &= self.stack_updates > 0
        if self.is_active and self.stack_updates:
            self._bring_forward()

    def on_outcome(self, outcome: Outcome) -> None:
        before, state = self.runner.state, outcome.state
        if returned := self.runner.settle(outcome):
            self._box.put("\n".join(filter(None, [returned, self._box.text])))
        elif len(state.turns) < len(before.turns) and self._box.text in ("", self._undone):
            undone = before.turns[-1]
            self._undone = "" if undone.reply == "choice" or not self.is_active else undone.answer
            self._box.put(self._undone)
            self._noting = undone.question is None and self.is_active
        news = outcome.notices
        if outcome.is_change:
            self._notices = []
            news = news if outcome.error else [*state.notices, *news]
        self._notices += news
        has_news = bool(outcome.is_change or news or outcome.error)
        if has_news:
            self._draw(outcome.error)
        else:
            # The model added something. The person may be reading, so nothing scrolls.
            self._board.redraw()
        for line in self.query_children(Panel):
            line.redraw()
        self._offer.follow()
        for follower in self._followers():
            if has_news:
                follower.tell([*_receipts(before, state), *news], outcome.error)
            follower.follow()
        if self.is_active:
            self._bring_forward()
        elif not self._followers():
            for notice in news:
                self.notify(notice)
            if outcome.error:
                self.notify(outcome.error, severity="error")

    def on_progress(self, progress: Progress) -> None:
        runner = self.runner
        self._reader.show(self._conversation.waiting(runner.state, runner.pending, progress.text))
        for follower in self._followers():
            follower.show_progress(progress.text)

    def on_crash(self, crash: Crash) -> None:
        raise crash.error

    def action_send(self) -> None:
        # Keys can arrive before the first frame is out.
        self._take_opening_turn()
        text = self._box.text
        if not text.strip():
            question = self.runner.state.question
            if (
                question
                and question.kind == "references"
                and stage_of(self.runner.state) == "answer"
            ):
                self.action_skip()
            return
        # Unlike `clear`, this also lets go of the record of every key typed.
        self._box.load_text("")
        self.runner.act(Note(text=text) if self._noting else Answer(text=text), text)
        self._save_unsent()
        self.action_note(False)

    def action_finish(self) -> None:
        from withme_tui.ui.widgets.dialogs import Confirm

        question = "Build the spec from what you have said? Its gaps will be listed as open."
        if self._box.text.strip():
            question += "\n\nThe text in the answer box has not been sent, and will be left out."
        dialog = Confirm("Finish now", question)
        self.app.push_screen(dialog, lambda yes: self.runner.act(Finish() if yes else None))

    def action_scores(self, topic: str = "overview") -> None:
        from withme_tui.ui.interview.scores import ScoresDialog

        dialog = ScoresDialog(self.runner.state, self.runner.settings, topic)
        self.app.push_screen(dialog, self.runner.act)

    def action_drafts(self, index: int | None = None) -> None:
        from withme_tui.ui.interview.drafts import DraftsDialog

        self.app.push_screen(DraftsDialog(self.runner, index), self.runner.act)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state = self.runner.state
        match action:
            case "heard":
                return not self._box.text and self._can_correct()
            case "restore":
                return bool(just_set_aside(self.runner.state))
            case "confirm":
                return confirming_choice(state) is not None
            case "fetch_encoder":
                return self._offer.is_open
            case "show_spec" | "show_gauges":
                return self._board.has_side and self._board.shows_spec == (action == "show_gauges")
        return True

    def action_escape(self) -> None:
        if self.runner.is_waiting:
            self.runner.stop_waiting()
        elif self._noting:
            self.action_note(False)
        else:
            self._offer.decline()

    def action_confirm(self) -> None:
        if number := confirming_choice(self.runner.state):
            self.action_choose(number)

    def action_fetch_encoder(self) -> None:
        self._offer.accept()

    def action_restore(self) -> None:
        if not self.runner.busy:
            for aside in just_set_aside(self.runner.state):
                self.runner.act(Edit(statement=aside.id))

    def action_heard(self) -> None:
        from withme_tui.ui.interview.heard import HeardScreen

        self.app.push_screen(HeardScreen(self.runner))

    def action_show_spec(self) -> None:
        self._board.swap_side()
        self.refresh_bindings()

    action_show_gauges = action_show_spec

    def action_model(self) -> None:
        from withme_tui.ui.interview.model_key import open_model

        open_model(self, self.runner)

    def action_spec(self, notices: Sequence[str] = ()) -> None:
        from withme_tui.ui.interview.facts import FactsScreen
        from withme_tui.ui.interview.read_back import ReadBackScreen

        screen = FactsScreen if stage_of(self.runner.state) == "facts" else ReadBackScreen
        self.app.push_screen(screen(self.runner, notices))

    async def _finish_opening(self) -> None:
        """What the first frame did not wait for."""
        self._take_opening_turn()
        await self._board.add_gauges()
        self.call_after_refresh(self.runner.run, lambda session: session.warm_up())
        self.call_after_refresh(self._offer.begin)
        self._bring_forward()

    def _take_opening_turn(self) -> None:
        idea, references, self._idea, self._references = self._idea, self._references, "", ()
        if idea:
            self.runner.act(Answer(text=idea), idea)
        if references:
            self.runner.change(lambda session: session.attach(references, self.runner.report))

    def _bring_forward(self) -> None:
        """Open the list that a new stage calls for, unless keys meant for the box would hit it."""
        stage = stage_of(self.runner.state)
        is_new = stage not in ("answer", self._stage) and not (self.runner.busy or self._box.text)
        if self.is_active and (is_new or stage == "finished"):
            self.action_spec(self._notices)
        self._stage = stage

    def _followers(self) -> list[Follower]:
        return [screen for screen in self.app.screen_stack if isinstance(screen, Follower)]


def _receipts(before: Interview, state: Interview) -> list[str]:
    """How words typed over the conversation were read, since it is out of sight."""
    text = receipt(state) if len(state.turns) > len(before.turns) else ""
    return [text] if text else []
