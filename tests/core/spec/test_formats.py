"""Golden files, paths and saving. Set UPDATE_GOLDEN=1 to rewrite the golden files."""

import json
import os
import re
from pathlib import Path

import pytest

from tests import spec_samples as samples
from tests.spec_samples import interview, said
from withme_tui.core.errors import WithmeError
from withme_tui.core.spec.formats import FORMATS, AlreadyExists, render, save, usual_path

GOLDEN = Path(__file__).parent / "golden"
TOOL_FORMATS = ["spec-kit", "kiro", "openspec"]
SAMPLES = [samples.full, samples.early, samples.japanese, samples.long_winded, samples.hostile]


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("sample", [samples.full, samples.early, samples.japanese])
def test_an_export_matches_its_golden_file(sample, format_name):
    suffix = "json" if format_name == "json" else f"{format_name}.md"
    golden, text = GOLDEN / f"{sample.__name__}.{suffix}", render(sample(), format_name)
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(text, "utf-8")
    assert text == golden.read_text("utf-8")


@pytest.mark.parametrize("format_name", ["markdown", *TOOL_FORMATS])
@pytest.mark.parametrize("sample", SAMPLES)
def test_every_live_statement_is_there_word_for_word_with_its_turn(sample, format_name):
    state = sample()
    text = render(state, format_name)
    for statement in state.live:
        assert statement.text in text
        assert re.search(rf"\({statement.id}, (turn|ターン) {statement.turn}\b", text)


@pytest.mark.parametrize("sample", SAMPLES)
def test_json_holds_each_live_statement_once(sample):
    state = sample()
    sections = json.loads(render(state, "json"))["sections"]
    found = [(e["id"], e["text"]) for s in sections for g in s["groups"] for e in g["entries"]]
    assert sorted(found) == sorted((s.id, s.text) for s in state.live)


@pytest.mark.parametrize("format_name", ["markdown", *TOOL_FORMATS])
def test_an_unfinished_spec_says_so_before_its_requirements(format_name):
    text = render(samples.full().but(completed_at=None), format_name)
    assert text.index("Unfinished draft") < text.index("reminder")


def test_only_markdown_takes_japanese_headings():
    assert "## 機能要件" in render(samples.japanese(), "markdown")
    assert "## Open Questions" in render(samples.japanese(), "kiro")


def test_spec_kit_marks_three_open_points_and_lists_the_rest_under_assumptions():
    facets = tuple(samples.facet(f"Gap {n}", f"What of [{n}]?") for n in range(5))
    marked, assumptions = render(interview(facets=facets), "spec-kit").split("## Assumptions")
    assert len(re.findall(r"\[NEEDS CLARIFICATION: [^][]+\]\n", marked)) == 3
    assert re.findall(r"Gap \d", assumptions) == ["Gap 3", "Gap 4"]


@pytest.mark.parametrize("sample", [*SAMPLES, samples.empty])
def test_each_openspec_requirement_is_short_binding_and_has_a_scenario(sample):
    text = re.sub(r"(?ms)^(`{3,})text\n.*?^\1$", "", render(sample(), "openspec"))
    requirements = text.split("\n### Requirement: ")[1:]
    assert requirements
    for requirement in requirements:
        body, scenario, *_ = requirement.split("\n", 1)[1].split("\n#### Scenario: ")
        assert re.search("SHALL|MUST", body)
        assert len(body.strip()) <= 500
        assert "- **WHEN** " in scenario
        assert "- **THEN** " in scenario


@pytest.mark.parametrize(
    ("format_name", "path"),
    [
        ("markdown", "allotment-rota-spec.md"),
        ("json", "allotment-rota-spec.json"),
        ("spec-kit", "specs/001-allotment-rota/spec.md"),
        ("kiro", ".kiro/specs/allotment-rota/requirements.md"),
        ("openspec", "openspec/specs/allotment-rota/spec.md"),
    ],
)
def test_each_format_has_its_tools_usual_path(tmp_path, format_name, path):
    assert usual_path(samples.early(), format_name, tmp_path) == tmp_path / path


def test_spec_kit_takes_the_next_number_and_names_its_branch_after_it(tmp_path):
    for name in ("001-login", "007-search", "notes", "20260101-093000-dated"):
        (tmp_path / "specs" / name).mkdir(parents=True)
    path = usual_path(samples.early(), "spec-kit", tmp_path)
    save(samples.early(), "spec-kit", path, overwrite=False)
    assert path == tmp_path / "specs/008-allotment-rota/spec.md"
    assert "**Feature Branch**: `008-allotment-rota`" in path.read_text("utf-8")


@pytest.mark.parametrize("title", ["../../etc/passwd", "/", "{name}", "x" * 500, "予約"])
def test_no_title_leads_out_of_the_folder(tmp_path, title):
    path = usual_path(interview(said(1, "idea", title), title=title), "markdown", tmp_path)
    assert path.parent == tmp_path
    assert re.fullmatch(r"[a-z0-9][a-z0-9-]{,50}\.md", path.name)


def test_saving_replaces_a_file_only_when_told_to(tmp_path):
    path = tmp_path / "spec.md"
    path.write_text("mine")
    with pytest.raises(AlreadyExists):
        save(samples.early(), "markdown", path, overwrite=False)
    assert path.read_text() == "mine"
    save(samples.early(), "markdown", path, overwrite=True)
    assert path.read_text("utf-8").startswith("# Allotment rota\n")


@pytest.mark.parametrize("name", [".", "file/spec.md", "x" * 300])
def test_a_path_that_cannot_be_written_is_not_offered_for_overwriting(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(WithmeError) as raised:
        save(samples.early(), "markdown", tmp_path / name, overwrite=False)
    assert not isinstance(raised.value, AlreadyExists)


def test_an_unknown_format_names_the_known_ones():
    with pytest.raises(WithmeError, match="spec-kit"):
        render(samples.early(), "pdf")
