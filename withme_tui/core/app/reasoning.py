"""The dharma loop: a model reasons in steps, and hears our score after each one."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from pydantic_core import from_json

from withme_tui.core.app import reasoning_prompts as prompts
from withme_tui.core.app.run import Run
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.assist.chat import (
    Call,
    Cancel,
    Cancelled,
    Model,
    ModelError,
    Reply,
    Request,
    message,
    object_in,
)
from withme_tui.core.assist.privacy import shareable, withheld
from withme_tui.core.dharma.model_step import ModelStep, step_from_json
from withme_tui.core.dharma.step import Step
from withme_tui.core.errors import WithmeError
from withme_tui.core.frozen import Json
from withme_tui.core.language.clean import clean
from withme_tui.core.limits import MAX_ANSWER_CHARACTERS
from withme_tui.core.model.interview import Interview

# A model that has written this much prose is not about to call the tool.
_LONGEST_PREAMBLE = 2_000
_LONGEST_STEP = 8_000


class Writing(NamedTuple):
    """Text that is still arriving: a step's, or the final answer's when `step` is None."""

    step: int | None
    title: str = ""
    text: str = ""


class Ending(NamedTuple):
    """How a loop ended. Whatever the reason, its steps are in the run."""

    reason: Literal["model", "target", "patience", "max_steps", "cancelled", "error"]
    sentence: str
    answer: str = ""
    """The final answer, or as much of it as arrived."""


Watcher = Callable[[Writing | Step], None]


class Reasoning:
    """One loop. Call `go` on a thread that may block, and `cancel` from any."""

    def __init__(
        self,
        workspace: Workspace,
        prompt: str,
        against: Interview | None = None,
        send_references: bool = False,
    ) -> None:
        self._model: Model = workspace.required_model()
        self._prompt = _accepted(prompt)
        consent = send_references or workspace.settings.llm.send_references
        self.place = self._model.place
        self.withheld = withheld(against, consent) if against else 0
        """How many statements from references are kept out, for want of consent."""
        # Feedback quotes the statements that a step missed, so the run may not see them either.
        self.run = Run(workspace, against and shareable(against, consent), source="ask")
        self.cancel = Cancel()
        self._uses_tool = True
        self._history: list[tuple[Call, Step]] = []
        self._answer = ""
        self._watch: Watcher = lambda update: None

    def go(self, watch: Watcher) -> Ending:
        """Reason to the end, passing each piece of text and each scored step to `watch`."""
        self._watch = watch
        try:
            ending = self._conclude()
        except (Cancelled, KeyboardInterrupt):
            ending = Ending("cancelled", "Cancelled.", self._answer)
        except ModelError as error:
            ending = Ending("error", str(error), self._answer)
        self.run.end(ending.reason)
        return ending

    def _conclude(self) -> Ending:
        while not self.run.stop_reason:
            started = time.perf_counter()
            reply = self._next_steps()
            if not reply.calls:
                self._show_answer(reply)
                sentence = f"Stopped at step {len(self.run.steps)}: the model went on to answer."
                return Ending("model", sentence + _cut_off(reply), self._answer)
            for call in reply.calls:
                if not self.run.stop_reason:
                    self._add(call, reply.truncated, time.perf_counter() - started)
        self._watch(Writing(None))
        reply = self._ask(self._answer_request, self._show_answer)
        self._show_answer(reply)
        if not self._answer:
            raise ModelError("The model gave no final answer. Its steps are kept; ask again.")
        return Ending(self.run.stop_reason, self.run.stop_sentence + _cut_off(reply), self._answer)

    def _add(self, call: Call, may_be_cut: bool, latency: float) -> None:
        try:
            said = _step_in(call)
        except ModelError:
            title, content = _so_far(call.arguments)
            if not (may_be_cut and content):
                raise
            call = call._replace(arguments=json.dumps({"title": title, "content": content}))
            said = _step_in(call).but(problems=("The step was cut off at the length limit.",))
        step = self.run.add_step(said, latency)
        self._history.append((call, step))
        self._watch(step)

    def _next_steps(self) -> Reply:
        """Steps as tool calls, however they came. Without any, the text is the final answer."""
        self._watch(Writing(len(self.run.steps) + 1))
        try:
            reply = self._ask(self._step_request, self._show_step)
        except ModelError as error:
            if error.fault != "unsupported" or not self._uses_tool:
                raise
            self._uses_tool = False
            return self._next_steps()
        is_prose = not reply.calls and self._uses_tool and not _is_json(reply.text)
        if is_prose and self._history:
            return reply
        self._uses_tool = bool(reply.calls)
        if is_prose:
            return self._next_steps()
        return reply._replace(calls=reply.calls or (Call("", reply.text),))

    def _ask(self, request: Callable[[], Request], watch: Callable[[Reply], None]) -> Reply:
        """When the conversation outgrows the model's context, its oldest steps are left out."""
        while True:
            try:
                return self._model.reply(request(), self.cancel, watch)
            except ModelError as error:
                if error.fault != "too_long" or len(self._history) < 2:
                    raise
                del self._history[0]

    def _step_request(self) -> Request:
        opening = prompts.opening(self._prompt, self.run, self._uses_tool)
        messages = [*opening, *self._exchanges(self._uses_tool)]
        if self._uses_tool:
            return Request(messages, tool=prompts.STEP, longest=_LONGEST_STEP)
        return Request(messages, shape=prompts.STEP, longest=_LONGEST_STEP)

    def _answer_request(self) -> Request:
        steps = [step for _, step in self._history]
        return Request(prompts.closing(self._prompt, self.run, steps))

    def _exchanges(self, as_calls: bool) -> list[Json]:
        messages: list[Json] = []
        for call, step in self._history:
            said = json.dumps(object_in(call.arguments), ensure_ascii=False)
            result = prompts.result(step, self.run)
            if as_calls:
                name = call.id or f"step{step.number:05}"
                function = {"name": prompts.STEP.name, "arguments": said}
                calls = [{"id": name, "type": "function", "function": function}]
                messages.append(message("assistant", "") | {"tool_calls": calls})
                messages.append({"role": "tool", "tool_call_id": name, "content": result})
            else:
                messages += [message("assistant", said), message("user", result)]
        return messages

    def _show_step(self, reply: Reply) -> None:
        if not reply.calls and self._uses_tool and not _is_json(reply.text):
            if not self._history and len(reply.text) > _LONGEST_PREAMBLE:
                raise ModelError("The model does not call tools.", "unsupported")
            return
        written = reply.calls[0].arguments if reply.calls else reply.text
        self._watch(Writing(len(self.run.steps) + 1, *_so_far(written)))

    def _show_answer(self, reply: Reply) -> None:
        self._answer = clean(reply.text).strip()
        self._watch(Writing(None, text=self._answer))


def _accepted(prompt: str) -> str:
    if len(prompt) > MAX_ANSWER_CHARACTERS:
        raise WithmeError(f"The prompt is over {MAX_ANSWER_CHARACTERS:,} characters. Shorten it.")
    if not (prompt := clean(prompt).strip()):
        raise WithmeError("There is no question to ask the model. Give it one.")
    return prompt


def _cut_off(answer: Reply) -> str:
    return " The answer was cut off at the length limit." if answer.truncated else ""


def _is_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "```json", "```\n{"))


def _step_in(call: Call) -> ModelStep:
    data = object_in(call.arguments)
    # A server with no parser for its model's tool calls passes them on as text.
    inner = data.get("arguments") or data.get("parameters")
    try:
        step = step_from_json(inner if isinstance(inner, dict) else data)
    except WithmeError:
        raise ModelError("The model sent a step with no text in it. Ask again.") from None
    # Without a decision our own scores would end the run, and that is the model's to do.
    return step.but(decision=step.decision or "continue")


def _so_far(written: str) -> tuple[str, str]:
    """The title and the content of a step that is half written.

    >>> _so_far('{"title": "Costs", "content": "First, the re')
    ('Costs', 'First, the re')
    """
    fields = None
    with suppress(ValueError):
        fields = from_json(clean(written[written.find("{") :]), allow_partial="trailing-strings")
    if not isinstance(fields, dict):
        return "", ""
    title, content = (clean(str(fields.get(key) or "")) for key in ("title", "content"))
    return " ".join(title.split()), content.strip()
