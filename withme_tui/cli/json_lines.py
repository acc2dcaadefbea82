"""The interview for programs: one JSON request a line in, one reply a line out."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO, TextIO, TypeVar

from withme_tui.cli.replies import state_reply
from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.requests import Resume, Start, Undo, parse_request
from withme_tui.core.interview.state import Interview
from withme_tui.core.limits import MAX_REQUEST_BYTES
from withme_tui.core.reading import decode, parse_json
from withme_tui.core.session import Session
from withme_tui.core.workspace import Workspace

Value = TypeVar("Value")


class JsonFrontEnd:
    """Serves interviews one after another. `defaults` fills what a start request leaves out."""

    def __init__(self, workspace: Workspace, defaults: Start) -> None:
        self._workspace = workspace
        self._defaults = defaults
        self._session: Session | None = None

    def serve(self, requests: BinaryIO, replies: TextIO) -> None:
        for line in _lines(requests):
            try:
                reply = self._reply(line)
            except WithmeError as error:
                reply = {"error": str(error)}
            replies.write(json.dumps(reply) + "\n")
            replies.flush()

    def _reply(self, line: bytes) -> dict[str, Any]:
        if len(line) > MAX_REQUEST_BYTES:
            raise WithmeError(f"The request is over {MAX_REQUEST_BYTES:,} bytes. Send it in parts.")
        data = parse_json(decode(line, "The request"), "The request")
        if isinstance(data, dict) and data.get("op") in ("state", "decide", "share"):
            return self._reply_about_model(data)
        request = parse_request(data)
        if isinstance(request, Start):
            self._session = self._start(
                self._defaults.but(**request.model_dump(exclude_unset=True))
            )
        elif isinstance(request, Resume):
            self._session = Session.resume(self._workspace, request.session_id)
            self._session.enlist(is_shown=True)
        elif isinstance(request, Undo):
            self._open().undo()
        else:
            self._open().act(request)
        return self._described(self._open().state)

    def _reply_about_model(self, request: dict[str, Any]) -> dict[str, Any]:
        session = self._open()
        if request["op"] == "decide":
            proposal, accept = _field(request, "proposal", str), _field(request, "accept", bool)
            return self._described(session.decide(proposal, accept))
        if request["op"] == "share":
            session.share_references(_field(request, "references", bool))
        # The last action's notices went out with its own reply.
        return self._described(session.take_help().but(notices=()))

    def _open(self) -> Session:
        if self._session is None:
            raise WithmeError('No interview is open. Send {"op": "start"} first.')
        return self._session

    def _described(self, state: Interview) -> dict[str, Any]:
        assistant = self._open().assistant
        model = assistant.status._asdict() if assistant else None
        return state_reply(state, self._workspace.take_notices()) | {"model": model}

    def _start(self, request: Start) -> Session:
        session = Session.start(self._workspace, request.idea, request.depth, request.seed)
        if request.references:
            session.attach(request.references)
        session.enlist()
        return session


def _field(request: dict[str, Any], name: str, kind: type[Value]) -> Value:
    if not isinstance(value := request.get(name), kind):
        expected = "true or false" if kind is bool else "a string"
        raise WithmeError(f"Bad {request['op']} request: {name}: should be {expected}.")
    return value


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line that is not blank. Of an overlong one, only enough is kept to refuse it."""
    while line := stream.readline(MAX_REQUEST_BYTES + 1):
        rest = line
        while len(rest) > MAX_REQUEST_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_REQUEST_BYTES + 1)
        if line.strip():
            yield line
