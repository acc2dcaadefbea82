"""What each format holds. Set UPDATE_GOLDEN=1 to rewrite the golden files."""

import json
import os
import re
from pathlib import Path

import pytest

from tests import spec_samples as samples
from tests.spec_samples import changing, interview, said
from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.requirements import with_wordings
from withme_tui.core.model.requirements import OpenQuestion, Requirement
from withme_tui.core.spec.formats import FORMATS, render
from withme_tui.core.spec.names import slug

GOLDEN = Path(__file__).parent / "golden"
PAGES = ["markdown", "spec-kit", "kiro", "openspec"]
SAMPLES = [samples.full, samples.early, samples.japanese, samples.long_winded, samples.hostile]


def folded(text):
    return " ".join(text.split())


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("sample", [samples.full, samples.early, samples.japanese])
def test_an_export_matches_its_golden_file(sample, format_name):
    suffix = "json" if format_name == "json" else f"{format_name}.md"
    golden, text = GOLDEN / f"{sample.__name__}.{suffix}", render(sample(), format_name)
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(text, "utf-8")
    assert text == golden.read_text("utf-8")


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_live_statement_is_in_the_markdown_word_for_word(sample):
    state = sample()
    text = folded(render(state, "markdown"))
    assert [s.text for s in state.live if folded(s.text) not in text] == []


@pytest.mark.parametrize("sample", SAMPLES)
def test_json_holds_each_live_statement_once_and_each_line(sample):
    state = sample()
    document = json.loads(render(state, "json"))
    found = [e for s in document["sections"] for g in s["groups"] for e in g["entries"]]
    found += [e for question in document["open_questions"] for e in question["quotes"]]
    assert {(e["id"], e["text"]) for e in found} == {(s.id, s.text) for s in state.live}
    lines = [*document["requirements"], *document["exclusions"]]
    assert [(r["id"], r["text"]) for r in lines] == [(r.id, r.text) for r in state.numbered]


@pytest.mark.parametrize("format_name", FORMATS)
def test_nothing_set_aside_replaced_removed_or_reworded_is_exported(format_name):
    state = changing(samples.full(), "S4", status="removed")
    state = changing(state, "S16", text="It runs on Linux.", earlier=(state.statement("S16").text,))
    asked = (OpenQuestion(id="f", text="What does “old Windows PCs” mean?"),)
    text = render(state.but(open_questions=asked), format_name)
    assert not [gone for gone in ("asked that", "2 years", "24 hours", "Windows") if gone in text]


def test_an_accepted_wording_stands_in_the_spec_and_the_original_in_its_sources():
    line = Requirement(
        id="", text="It prints.", statements=("S1",), quotes=("print pls",), worded_by="model"
    )
    state = with_wordings(interview(said(1, "functions", "print pls")), [line])
    spec, sources = render(state, "markdown").split("## Sources")
    assert "**R1** It prints." in spec and "pls" not in spec
    assert "- Worded by a model and accepted: R1\n- Turn 1 (R1): print pls\n" in sources


def test_what_an_agent_found_is_background_with_its_file():
    found = said(1, "platform", "Orders are in Postgres.", role="background", source="db.py")
    text = render(interview(found.but(author="agent")), "markdown")
    assert "- Orders are in Postgres. _(from db.py)_" in text and "db.py: found by an agent" in text


@pytest.mark.parametrize("format_name", PAGES)
def test_an_unfinished_spec_says_so_before_its_requirements(format_name):
    text = render(samples.full().but(completed_at=None), format_name)
    assert text.index("Unfinished draft") < text.index("reminder")


@pytest.mark.parametrize("format_name", ["spec-kit", "kiro", "openspec"])
@pytest.mark.parametrize("phrase", ["rate their physio", "join a waiting list", "after 8 pm"])
def test_no_weaker_line_or_prohibition_reads_as_an_order_to_do_it(format_name, phrase):
    text = render(samples.full(), format_name)
    numbered = r"^- \*\*FR-|_\(R\d"
    (line,) = (line for line in text.splitlines() if phrase in line and re.search(numbered, line))
    assert not re.search(r"(MUST|SHALL)(?! NOT| never| need a reason)", line)


def test_stock_questions_are_only_named_where_the_spec_would_outgrow_what_was_said():
    wishes = [f"It must show page {n} to each of the members at once." for n in range(16)]
    facets = [samples.facet(f"Gap {n}", f"What {'on earth ' * 8}of {n}?") for n in range(5)]
    state = interview(
        *(said(1, "speed", wish) for wish in wishes),
        said(2, "speed", "Maybe a cache?", role="open"),
        turns=(samples.turn(1, " ".join(wishes)),),
        facets=tuple(facets),
        open_questions=tuple(OpenQuestion(id=facet.id, text=facet.question) for facet in facets),
        completed_at=samples.FINISHED,
        ready=True,
    )
    spec = render(state, "markdown").split("## Sources")[0]
    assert len(re.findall(r"\w+", spec)) <= 1.5 * len(" ".join(wishes).split())
    assert facets[0].question in spec and "Maybe a cache?" in spec and "Gap 3; Gap 4" in spec
    assert all(facet.question in render(state, "json") for facet in facets)


def test_a_complaint_that_a_line_quotes_is_no_order():
    complaint = said(1, "problem", "Anyone can see my prices.")
    state = interview(complaint, said(1, "functions", "That has to stop.", about="S1"))
    assert "prices.”) _(MUST NOT be broken)_" in render(state, "spec-kit")


@pytest.mark.parametrize("lead", ["Don'ts", "Don’ts", "Never", "Forbidden", "Avoid", "Not allowed"])
def test_an_item_under_a_forbidding_lead_in_is_no_bare_must(lead):
    item = said(1, "functions", "Follow redirects", form="item", lead_in=f"{lead}:")
    assert "redirects _(MUST NOT be broken)_" in render(interview(item), "spec-kit")


def test_spec_kit_marks_three_open_points_and_lists_the_rest_under_assumptions():
    asked = tuple(OpenQuestion(id=f"q{n}", text=f"What of [{n}]?") for n in range(5))
    text = render(interview(open_questions=asked), "spec-kit")
    assert re.findall(r"\[NEEDS CLARIFICATION: What of \((\d)\)\?\]", text) == ["0", "1", "2"]
    assert text.split("## Assumptions")[1].count("- Open: What of") == 2


def stories(*statements):
    text = render(interview(*statements, title="Club"), "spec-kit")
    return re.findall(r"### User Story (?:\d+) - (.*) \(Priority: (P\d)\)", text)


def test_stories_are_ranked_by_strength_then_by_what_matters_most():
    assert stories(
        said(1, "functions", "Members can upload a photo.", strength="could"),
        said(2, "functions", "Members can book a court, cancel a lesson and invite a guest."),
        said(3, "priority", "Inviting guests."),
    ) == [
        ("Invite a guest", "P1"),
        ("Book a court", "P2"),
        ("Cancel a lesson", "P3"),
        ("Upload a photo", "P4"),
    ]


def test_an_idea_that_names_several_features_gives_a_story_for_each():
    idea = "An app where members can book courts, pay fees and see results."
    told = stories(said(1, "idea", idea, role="requirement"))
    assert [title for title, _ in told] == ["Book courts", "Pay fees", "See results"]


def test_a_list_of_things_is_one_story():
    wish = said(1, "functions", "It should show names, email addresses and notes.")
    assert stories(wish) == [("Club", "P1")]


def test_only_markdown_takes_japanese_headings():
    assert "## 機能要件" in render(samples.japanese(), "markdown")
    assert "## Open questions" in render(samples.japanese(), "kiro")


def test_titles_with_no_latin_letters_get_distinct_names():
    names = [slug(title) for title in ("予約アプリ", "在庫アプリ", "Бронь", "LINE通知", "LINE予約")]
    assert len(set(names)) == 5 and all(re.fullmatch("[a-z0-9-]+", name) for name in names)


def test_an_unknown_format_is_named_with_the_known_ones():
    with pytest.raises(WithmeError, match=r"'pdf'.*spec-kit"):
        render(samples.full(), "pdf")


@pytest.mark.parametrize(
    ("subject", "facets", "part"),
    [
        ("Members", ("errors", "never"), "Functional"),
        ("Finds", ("speed", "records"), "Functional"),
        ("Tablets", ("speed", "platform"), "Non-functional"),
        ("Tech stack", ("platform", "errors"), "Non-functional"),
    ],
)
def test_a_subject_is_non_functional_only_when_it_is_plainly_a_quality(subject, facets, part):
    lines = [said(n, facet, f"It must do thing {n}.") for n, facet in enumerate(facets, 1)]
    state = interview(*(line.reread(subject=subject, read_by="model") for line in lines))
    assert f"## {part} requirements\n\n### {subject}\n" in render(state, "markdown")
