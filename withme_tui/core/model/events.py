"""Events: an action with what it changed. Replaying them needs no rule, so nothing is rescored."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic_core import to_jsonable_python

from withme_tui.core.errors import WithmeError
from withme_tui.core.frozen import Json
from withme_tui.core.model.actions import Action
from withme_tui.core.model.interview import Interview


class Event(NamedTuple):
    """One stored step, as plain JSON."""

    action: Json
    outcome: Json


def action_record(action: Action) -> Json:
    """An action as it is stored. Its text is in the outcome, cleaned, so it is not kept twice."""
    return action.model_dump(mode="json", exclude={"text", "facts", "problems"}, exclude_none=True)


def outcome_of(before: Interview | None, after: Interview) -> Json:
    """What changed: whole fields under "set", and a list's new length and items under "items"."""
    if before is None:
        return {"set": after.model_dump(mode="json")}
    whole: Json = {}
    lists: Json = {}
    for name in Interview.model_fields:
        old, new = getattr(before, name), getattr(after, name)
        if old is new:
            continue
        if isinstance(new, tuple):
            changed = {
                str(index): item
                for index, item in enumerate(new)
                if index >= len(old) or (item is not old[index] and item != old[index])
            }
            if changed or len(new) != len(old):
                lists[name] = {"length": len(new), "changed": changed}
        elif old != new:
            whole[name] = new
    outcome: Json = to_jsonable_python({"set": whole, "items": lists})
    return outcome


def replay(events: Iterable[Event]) -> Interview:
    """The state that these events, from the first on, led to."""
    fields: Json | None = None
    for _, outcome in events:
        # A whole state makes everything before it irrelevant, which is how a repair works.
        fields = _changed(fields if "items" in outcome else {}, outcome)
    try:
        return Interview.model_validate(fields)
    except (TypeError, ValueError) as error:
        raise WithmeError(
            "This interview's record is damaged and has been left as it is. "
            "`withme export --format feedback` still has its questions and answers."
        ) from error


def _changed(fields: Json | None, outcome: Json) -> Json | None:
    """None when the fields were lost already, or the outcome does not fit them."""
    if fields is None:
        return None
    try:
        fields |= outcome["set"]
        for name, change in outcome.get("items", {}).items():
            old, changed = fields.get(name, []), change["changed"]
            fields[name] = [
                changed[str(index)] if str(index) in changed else old[index]
                for index in range(change["length"])
            ]
    except (LookupError, TypeError, ValueError):
        return None
    return fields
