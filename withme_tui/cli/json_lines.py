"""The interview for programs: one JSON request a line in, one reply a line out."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO, TextIO

from withme_tui.cli.replies import state_reply
from withme_tui.core.app import requests
from withme_tui.core.app.requests import Start, parse_request
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import parse_json
from withme_tui.core.limits import MAX_REQUEST_BYTES
from withme_tui.core.model.interview import Interview


class JsonFrontEnd:
    """Serves interviews one after another. `defaults` fills what a start request leaves out."""

    def __init__(self, workspace: Workspace, defaults: Start) -> None:
        self._workspace = workspace
        self._defaults = defaults
        self._session: Session | None = None

    def serve(self, incoming: BinaryIO, replies: TextIO) -> None:
        for line in _lines(incoming):
            try:
                reply = self._reply(line)
            except WithmeError as error:
                reply = {"error": str(error)}
            replies.write(json.dumps(reply) + "\n")
            replies.flush()

    def _reply(self, line: bytes) -> dict[str, Any]:
        if len(line) > MAX_REQUEST_BYTES:
            raise WithmeError(f"The request is over {MAX_REQUEST_BYTES:,} bytes. Send it in parts.")
        request = parse_request(parse_json(line.decode("utf-8-sig", "replace"), "The request"))
        return self._described(self._carry_out(request))

    def _carry_out(self, request: requests.Request) -> Interview:
        match request:
            case requests.Start():
                given = request.model_dump(exclude_unset=True)
                self._session = self._start(self._defaults.but(**given))
            case requests.Resume():
                self._session = Session.resume(self._workspace, request.session_id)
                self._session.enlist(is_shown=True)
            case requests.Undo():
                self._open().undo()
            case requests.Unmask():
                self._open().unmask()
            case requests.Share() | requests.Poll():
                if isinstance(request, requests.Share):
                    self._open().share_references(request.references)
                # The last action's notices went out with its own reply.
                return self._open().take_help().but(notices=())
            case _:
                self._open().act(request)
        return self._open().state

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


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line that is not blank. Of an overlong one, only enough is kept to refuse it."""
    while line := stream.readline(MAX_REQUEST_BYTES + 1):
        rest = line
        while len(rest) > MAX_REQUEST_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_REQUEST_BYTES + 1)
        if line.strip():
            yield line
