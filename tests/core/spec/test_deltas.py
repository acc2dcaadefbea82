"""An OpenSpec change against a spec that is built. `make test-openspec` runs the real tool."""

from tests.spec_samples import adding, changing, full, said
from withme_tui.core.spec import openspec
from withme_tui.core.spec.contents import Contents
from withme_tui.core.spec.deltas import Built, blocks_in
from withme_tui.core.spec.formats import render

THEIRS = "#### Scenario: Audit\n\n- **WHEN** an auditor asks\n- **THEN** the notes are there\n\n"


def changes(state, built=None, is_ours=True):
    blocks = blocks_in(built or render(full(), "openspec"))
    return openspec.changes(Contents(state, "en"), Built(blocks, is_ours))


def names(found):
    return [b.name for b in found.added], [b.name for b in found.modified], found.removed


def test_what_is_built_already_is_no_change():
    assert names(changes(full())) == ([], [], [])


def test_only_the_requirements_that_differ_are_in_the_change():
    state = changing(full(), "S13", text="Notes must be kept for 10 years.")
    state = changing(state, "S23", status="removed")
    state = adding(state, said(30, "speed", "Use a vault.", subject="Keys", read_by="person"))
    assert names(changes(state)) == (["Keys"], ["Data"], ["Acceptance criteria"])


def test_a_requirement_that_loses_a_scenario_is_restated_under_a_counted_name():
    assert names(changes(changing(full(), "S10", status="removed"))) == (
        ["Visits (2)"],
        [],
        ["Visits"],
    )


def test_what_somebody_else_wrote_is_carried_over():
    heading = "### Requirement: Non-functional"
    built = render(full(), "openspec").replace(heading, THEIRS + heading)
    built = built.replace("_(R9, SHALL)_\n", "_(R9, SHALL)_\n\nExports SHALL be UTF-8.\n")
    assert not any(changes(full(), built))
    (data,) = changes(changing(full(), "S13", text="Keep notes for ever."), built).modified
    assert THEIRS.strip() in data.text and "UTF-8" in data.body


def test_another_interviews_requirements_are_neither_modified_nor_removed():
    added, modified, removed = names(changes(full(), is_ours=False))
    assert "Data (2)" in added and not modified and not removed
