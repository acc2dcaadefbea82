"""The spec that a plan is checked against: a stored interview's, or one in a file."""

from contextlib import suppress
from pathlib import Path
from random import Random

from withme_tui.core import clock
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.interview import Interview


def spec_named(workspace: Workspace, name: str) -> Interview:
    """`name` is `last`, an interview's id or a prefix of it, or the path of a file."""
    if _is_a_path(name):
        return _spec_in(workspace, Path(name))
    interview = Session.resume(workspace, name).state
    if not interview.numbered:
        raise WithmeError(
            f"Interview {interview.session_id} has no requirements to check against. "
            "Continue it with `withme resume`, or leave out --against."
        )
    return interview


def _is_a_path(name: str) -> bool:
    """An id opens with a year. A mistyped file is to be reported as a file."""
    if name == "last":
        return False
    is_id_like = name[:1].isdecimal() and not Path(name).suffix[1:2].isalpha()
    with suppress(OSError):
        if Path(name).is_file():
            return True
    return not is_id_like and ("." in name or Path(name).name != name)


def _spec_in(workspace: Workspace, path: Path) -> Interview:
    """The file, heard as an interview would hear it. It has no id, and nothing is stored."""
    from withme_tui.core.documents.files import read_document
    from withme_tui.core.interview.listen.ledger import confirm
    from withme_tui.core.interview.opening import begin
    from withme_tui.core.interview.requirements import with_requirements
    from withme_tui.core.interview.surroundings import Surroundings
    from withme_tui.core.secrets.masking import masked

    document = read_document(path, hide=lambda text: masked(text)[0])
    if document.cuts:
        raise WithmeError(f"{path} cannot be checked as a whole: {document.cuts[0]}")
    world = Surroundings(workspace.packs, clock.now(), Random(0))
    state = begin(workspace.settings, world.now, 0, ask_references=False)
    ticked = [place for place, fact in enumerate(document.facts) if fact.ticked]
    state = with_requirements(confirm(state, document.facts, ticked, world))
    if not state.numbered:
        raise WithmeError(f"{path} has no requirements to check against. Name a spec.")
    return state.but(session_id="", title=path.name)
