"""Turning a hand edit of an export into the actions that the person could have taken."""

from withme_tui.core.app.session import Session
from withme_tui.core.model.actions import Edit, Note, Settle
from withme_tui.core.model.interview import Interview
from withme_tui.core.spec.contents import Contents, Entry
from withme_tui.core.spec.hand_edits import HandEdit, Item


def is_in_effect(edit: HandEdit, state: Interview) -> bool:
    """Whether the interview says so already, as after the same edits were taken in before."""
    old, new = edit
    line = _line_of(old, state) if old else None
    if new is None:
        return line is None
    if old is None or line is None:
        said = " ".join(statement.quotation for statement in state.live)
        return _line_of(new, state) is not None or f" {new.text} " in f" {said} "
    return not _changes(old, new, line)


def take_edit(session: Session, edit: HandEdit) -> None:
    """A line that has left the interview since, but was edited in the file, comes back as new."""
    old, new = edit
    line = _line_of(old, session.state) if old else None
    if line and not line.statements:
        _take_question(session, line, new)
    elif line and new is None:
        for name in _names(line):
            session.act(Edit(statement=name, text=""))
    elif line and old and new:
        _change(session, line, _changes(old, new, line))
    elif new:
        _add(session, new)


def _take_question(session: Session, question: Entry, new: Item | None) -> None:
    """Words after an open question answer it, and deleting it dismisses it."""
    is_answered = new is not None and new.text.startswith(question.text)
    answer = new.text.removeprefix(question.text).lstrip(" →:–—->") if new and is_answered else ""
    session.act(Settle(question=question.id, text=answer))
    if new and not is_answered:
        _add(session, new)


def _change(session: Session, line: Entry, changes: dict[str, str]) -> None:
    first, *others = _names(line)
    rest = {"text": ""} if "text" in changes else changes
    for name, fields in ((first, changes), *((name, rest) for name in others)):
        if fields:
            session.act(Edit.model_validate({"statement": name, **fields}))


def _add(session: Session, item: Item) -> None:
    """Where the person put the line says what it is, whatever the rules would make of it."""
    before = session.state
    state = session.act(Note(text=item.text))
    asides = [aside for aside in state.asides[len(before.asides) :] if aside.kind != "repeat"]
    for aside in asides:
        state = session.act(Edit(statement=aside.id, role=item.role))
    for statement in state.statements[len(before.statements) :]:
        if statement.status == "live":
            fields = {"role": item.role, "strength": item.strength, "subject": item.subject or None}
            session.act(Edit.model_validate({"statement": statement.id, **fields}))


def _line_of(item: Item, state: Interview) -> Entry | None:
    contents = Contents(state, state.language)
    lines = (*contents.entries, *contents.open_questions)
    if item.id:
        return next((line for line in lines if line.id == item.id), None)
    return next((line for line in lines if _plain(line.text) == _plain(item.text)), None)


def _names(line: Entry) -> list[str]:
    is_numbered = line.role in ("requirement", "exclusion")
    return [line.id] if is_numbered else [statement.id for statement in line.statements]


def _changes(old: Item, new: Item, line: Entry) -> dict[str, str]:
    """Only what was changed in the file, so that later changes in the interview stay."""
    return {
        name: value
        for name in ("text", "role", "strength", "subject")
        if (value := getattr(new, name)) and value not in (getattr(old, name), getattr(line, name))
    }


def _plain(text: str) -> str:
    """Spec Kit's markers turn square brackets into round ones."""
    return " ".join(text.replace("[", "(").replace("]", ")").split())
