"""`withme mcp`: interviews, specs and scoring for coding agents, over standard input and output."""

import inspect
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, Literal

import click

from withme_tui import __version__
from withme_tui.cli.replies import state_reply
from withme_tui.core.app.report import run_json
from withme_tui.core.app.run import Run
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.actions import Action, Answer, Finish, Note, Reopen, Skip
from withme_tui.core.settings import Depth
from withme_tui.core.spec.formats import FormatName, render
from withme_tui.remote.download import fetch

_INSTRUCTIONS = """\
withme interviews a person about a software idea and turns their answers into a spec. You are the
messenger. Call start_interview, put each question to the person, wait for their reply, and pass it
to answer verbatim. Never answer for them, summarise or translate: the spec quotes every word as
theirs. When `done` is true, call get_spec. Every step is saved, so they can stop at any time."""

_READ_ONLY = ("get_spec", "resume_interview")
_STEERING: dict[str, type[Skip | Finish | Reopen]] = {
    "skip": Skip,
    "finish": Finish,
    "reopen": Reopen,
}


class _Tools:
    """Each public method is a tool, and its docstring is what the agent reads."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        # Kept open, so that a reply to a question that another window has moved past is refused.
        self._sessions: dict[str, Session] = {}

    def start_interview(
        self, idea: str = "", depth: Depth | None = None, references: tuple[str, ...] = ()
    ) -> dict[str, Any]:
        """Start interviewing the person about something they want to build.

        `idea` is their own description, verbatim; leave it out to have them asked. `depth` allows
        up to 10 (quick), 20 (standard) or 40 (thorough) questions. `references` are files, folders
        or URLs that they want read first.

        Returns the `session_id` and the first `question`. Relay its `text` to the person as it is,
        with any `quotes`, numbered `choices` and `notices`, and wait for their reply. Its `ideas`
        are examples to offer, never answers to pick for them.
        """
        session = Session.start(self._workspace, idea, depth)
        if references:
            session.attach(references)
        return self._reply(session)

    def resume_interview(self, session_id: str | None = None) -> dict[str, Any]:
        """Continue an interview: by id or unique prefix, or else the latest unfinished one.

        Returns where it stands. Relay its `question` to the person and wait for their reply.
        """
        return self._reply(Session.resume(self._workspace, session_id))

    def answer(self, session_id: str, text: str = "", choice: int | None = None) -> dict[str, Any]:
        """Pass on the person's reply to the current question.

        `text` must be their words verbatim, even "no idea": never answer for them, tidy, summarise
        or translate. If they took one of the question's `choices`, give `choice` instead, counted
        from 1.

        Returns the next `question`. Relay it to the person, with any `quotes`, `choices` and
        `notices`, and wait for their reply. When `done` is true, call get_spec.
        """
        return self._act(session_id, Answer(text=text, choice=choice))

    def add_note(self, session_id: str, text: str) -> dict[str, Any]:
        """Record, verbatim, something the person said that the current question did not ask for."""
        return self._act(session_id, Note(text=text))

    def steer(
        self, session_id: str, action: Literal["skip", "undo", "finish", "reopen"]
    ) -> dict[str, Any]:
        """Change the course of an interview, when the person asks to.

        `skip` passes over the question. `undo` takes back the last step. `finish` ends now and
        lists the gaps as open questions. `reopen` adds ten questions to a finished interview.
        Relay any `question` in the result to the person.
        """
        if action != "undo":
            return self._act(session_id, _STEERING[action]())
        session = self._open(session_id)
        session.undo()
        return self._reply(session)

    def get_spec(self, session_id: str = "last", format: FormatName = "markdown") -> str:
        """The spec of an interview, finished or not, as text. No file is written.

        The tools expect it at specs/NNN-name/spec.md (spec-kit), .kiro/specs/NAME/requirements.md
        (kiro) or openspec/specs/NAME/spec.md (openspec). Its open questions are for the person to
        settle: ask them, and do not guess.
        """
        return render(Session.resume(self._workspace, session_id).state, format)

    def score_answer(self, text: str, against: str | None = None) -> dict[str, Any]:
        """Score how thoughtfully a plan or answer is written, with evidence and suggestions.

        Four scores from 0 to 1 say whether it notices its assumptions, holds its conclusions
        provisionally, sees trade-offs and considers who is affected. They do not say whether it is
        true. With `against`, an interview's id or "last", it is also compared with that spec.
        """
        interview = Session.resume(self._workspace, against).state if against else None
        run = Run(self._workspace, interview, source="mcp")
        run.add(text)
        run.end()
        return run_json(run)

    def _open(self, name: str) -> Session:
        session_id = self._workspace.store.resolve(name)
        return self._sessions.get(session_id) or Session.resume(self._workspace, session_id)

    def _act(self, session_id: str, action: Action) -> dict[str, Any]:
        session = self._open(session_id)
        session.act(action)
        return self._reply(session)

    def _reply(self, session: Session) -> dict[str, Any]:
        self._sessions[session.state.session_id] = session
        reply = state_reply(session.state, self._workspace.take_notices())
        # No tool picks a draft, so they would only lengthen every reply.
        del reply["drafts"]
        return reply


@click.command("mcp")
def command() -> None:
    """Serve coding agents over the Model Context Protocol, on standard input and output."""
    try:
        from mcp.server import MCPServer
        from mcp.server.mcpserver.exceptions import ToolError
        from mcp.types import ToolAnnotations
    except ImportError as error:
        raise WithmeError(
            "The MCP server needs version 2 of the mcp package. "
            "Reinstall withme with its mcp extra, or run: pip install 'mcp>=2,<3'"
        ) from error

    # The SDK runs each call in a thread of its own, and a session is for one thread at a time.
    lock = Lock()

    def guarded(tool: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(tool)
        def call(**arguments: Any) -> Any:
            try:
                with lock:
                    return tool(**arguments)
            except WithmeError as error:
                raise ToolError(str(error)) from error

        return call

    server = MCPServer(
        "withme", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    with Workspace(fetch) as workspace:
        tools = _Tools(workspace)
        for name in (name for name in vars(_Tools) if not name.startswith("_")):
            tool = getattr(tools, name)
            server.add_tool(
                guarded(tool),
                description=inspect.getdoc(tool),
                annotations=ToolAnnotations(read_only_hint=name in _READ_ONLY),
            )
        server.run()
