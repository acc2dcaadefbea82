"""Have OpenSpec itself list, strictly validate and archive our changes. Needs Node.js.

`make test-openspec` installs it and passes its path.
"""

from functools import partial

from tests import spec_samples as samples
from tests.real_tools.projects import main
from tests.spec_samples import adding, changing, said
from withme_tui.core.app.session import Session
from withme_tui.core.model.actions import Answer, Edit, Note

THEIRS = """# auth Specification

## Purpose

How people sign in to the clinic's systems, and how long they stay signed in.

## Requirements

### Requirement: Session length

A session SHALL last 8 hours.

#### Scenario: Expiry

- **WHEN** the time is up
- **THEN** the user is signed out

### Requirement: Lockout

The system SHALL lock an account after 5 failures.

#### Scenario: Fifth failure

- **WHEN** a fifth attempt fails
- **THEN** the account is locked
"""


def archived(project, openspec, state):
    """The built spec, after a change has been through the whole workflow."""
    path = project.export(state, "openspec")
    change = path.parents[2].name
    assert change in project.run(openspec, "list"), "it is not listed"
    project.run(openspec, "validate", "--all", "--strict", "--no-interactive")
    project.run(openspec, "archive", change, "--yes")
    assert not path.exists(), "it was not archived"
    project.run(openspec, "validate", "--all", "--strict", "--no-interactive")
    return (project.folder / "openspec/specs" / path.parent.name / "spec.md").read_text("utf-8")


def a_new_capability(state, project, openspec):
    built = archived(project, openspec, state)
    assert all(f"_({line.id}, " in built for line in state.numbered if line.id[0] == "R"), built


def later_changes(project, openspec):
    state = samples.full()
    archived(project, openspec, state)
    state = changing(state, "S13", text="Notes must be kept for 10 years.")
    state = changing(state, "S10", status="removed")
    state = changing(state, "S23", status="removed")
    state = adding(state, said(23, "speed", "It must start within 5 seconds."))
    built = archived(project, openspec, state)
    assert "10 years" in built and "within 5 seconds" in built, built
    assert not any(gone in built for gone in ("8 years", "text fails", "drop to zero")), built
    assert not project.export(state, "openspec").exists(), "a change with nothing in it"


def somebody_elses_spec(project, openspec):
    path = project.folder / "openspec/specs/auth/spec.md"
    path.parent.mkdir(parents=True)
    path.write_text(THEIRS)
    session = Session.start(project.workspace, ask_references=True)
    session.attach([str(path)])
    session.act(Answer(choice=1))
    session.act(Note(text="Staff must be able to sign in with a passkey."))
    line = next(line for line in session.state.numbered if "8 hours" in line.text)
    state = session.act(Edit(statement=line.id, text="A session SHALL last 2 hours."))
    built = archived(project, openspec, state)
    assert all(built.count(kept) == 1 for kept in ("2 hours", "5 failures", "time is up")), built
    assert "passkey" in built and "8 hours" not in built, built
    assert "The system SHALL lock an account after 5 failures.\n" in built, built


def a_second_interview_on_our_own_spec(project, openspec):
    archived(project, openspec, samples.full())
    session = Session.start(project.workspace, ask_references=True)
    session.attach([str(path) for path in project.folder.glob("openspec/specs/*/spec.md")])
    session.act(Answer(choice=1))
    state = session.act(Edit(statement="R8", text="Notes must be kept for 10 years."))
    change = project.export(state, "openspec").read_text("utf-8")
    assert change.count("### Requirement:") == 1 and "## MODIFIED" in change, change
    built = archived(project, openspec, state)
    assert "10 years" in built and "8 years" not in built and built.count("_(R9, ") == 1, built


STATES = {
    "full": samples.full(),
    "finished early": samples.early(),
    "no statements": samples.empty(),
    "Japanese": samples.japanese(),
    "very long": samples.long_winded(),
    "hostile statements": samples.hostile(),
    "a code block everywhere": samples.around(samples.HOSTILE[-2]),
    "a heading everywhere": samples.around("## Requirements"),
}
CHECKS = {
    **{name: partial(a_new_capability, state) for name, state in STATES.items()},
    "later changes": later_changes,
    "somebody else's spec": somebody_elses_spec,
    "a second interview on our own spec": a_second_interview_on_our_own_spec,
}

if __name__ == "__main__":
    main(CHECKS, __doc__)
