"""An export that is given back as a reference makes the same spec."""

import pytest

from tests import spec_samples as samples
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.model.actions import Answer
from withme_tui.core.spec.formats import FORMATS, render


def read_back(state, format_name, folder):
    path = folder / ("spec.json" if format_name == "json" else "spec.md")
    path.write_text(render(state, format_name), "utf-8")
    with Workspace() as workspace:
        session = Session.start(workspace, ask_references=True, seed=1)
        session.attach([str(path)])
        return session.act(Answer(choice=1))


def numbered(state):
    return [
        (line.id, line.text, line.strength, line.subject if line.role == "requirement" else "")
        for line in state.numbered
    ]


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize(
    "sample", [samples.full, samples.japanese, samples.long_winded, samples.technical]
)
def test_numbers_texts_strengths_and_subjects_come_back(sample, format_name, tmp_path):
    assert numbered(read_back(sample(), format_name, tmp_path)) == numbered(sample())


@pytest.mark.parametrize("format_name", FORMATS)
def test_the_title_the_example_and_the_background_come_back(format_name, tmp_path):
    state = read_back(samples.full(), format_name, tmp_path)
    roles = {statement.role for statement in state.live if "Ann" in statement.text}
    roles |= {statement.role for statement in state.live if "paper diary" in statement.text}
    assert roles == {"example", "background"} and not state.open_conflicts
    assert state.title == samples.full().title
