"""The requests of `withme interview --json`, and their validation."""

import json
from typing import Literal, get_args

from pydantic import ValidationError

from withme_tui.core.errors import WithmeError, first_problem
from withme_tui.core.frozen import Frozen
from withme_tui.core.language.clean import clean
from withme_tui.core.model import actions
from withme_tui.core.model.proposals import Ask, Decide, Propose
from withme_tui.core.settings import Depth


class Start(Frozen):
    """Begin a new interview."""

    op: Literal["start"] = "start"
    idea: str | None = None
    depth: Depth | None = None
    references: tuple[str, ...] | None = None
    seed: int | None = None


class Resume(Frozen):
    """Continue a stored interview, by default the latest unfinished one."""

    op: Literal["resume"] = "resume"
    session_id: str | None = None


class Undo(Frozen):
    """Take back the last action."""

    op: Literal["undo"] = "undo"


class Poll(Frozen):
    """Ask for the state again, with whatever the model has added since."""

    op: Literal["state"] = "state"


class Unmask(Frozen):
    """Keep what the last action took for a secret."""

    op: Literal["unmask"] = "unmask"


class Share(Frozen):
    """Give or withdraw consent to send the model what references said."""

    op: Literal["share"] = "share"
    references: bool


Request = (
    Start
    | Resume
    | Undo
    | Poll
    | Unmask
    | Ask
    | Propose
    | Decide
    | Share
    | actions.Answer
    | actions.Note
    | actions.Skip
    | actions.Pick
    | actions.Edit
    | actions.Settle
    | actions.Keep
    | actions.SetDepth
    | actions.WrapUp
    | actions.Finish
    | actions.Reopen
)
_BY_OP: dict[str, type[Request]] = {
    request.model_fields["op"].default: request for request in get_args(Request)
}


def parse_request(data: object) -> Request:
    """
    >>> parse_request({"op": "pick", "draft": 2})
    Pick(op='pick', draft=2)
    """
    if not isinstance(data, dict) or not isinstance(op := data.get("op"), str) or op not in _BY_OP:
        raise WithmeError(f'A request is an object whose "op" is one of: {", ".join(_BY_OP)}.')
    if op == "propose" and "proposals" not in data:
        data = {"proposals": [data]}
    # Whoever writes to this front end is an agent, whatever it calls itself.
    data = {key: value for key, value in data.items() if key != "author"}
    try:
        # Strictly, so that `true` is not taken for choice 1.
        return _BY_OP[op].model_validate_json(
            clean(json.dumps(data, ensure_ascii=False)), strict=True
        )
    except ValidationError as error:
        raise WithmeError(f"Bad {op} request: {first_problem(error)}.") from None
