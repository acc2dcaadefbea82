"""Verdicts from an agent or the person, and what follows from them in a run."""

import pytest

from tests.dharma_samples import EXCELLENT, interview
from withme_tui.core.app.run import Run
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history.runs import PastRun, past_runs
from withme_tui.core.plans.rulings import Ruling

SPEC = interview(
    "Store the rota in Postgres.",
    "Carers get a reminder in good time.",
    "It prints invoices as PDF.",
    excluding=["Payroll"],
)
REMINDER = "Each **reminder** goes to `carers`\nby phone."
BROKEN = f"The rota is stored in MongoDB.\n\n{REMINDER.replace(chr(10), ' ')}"
MENDED = BROKEN.replace("MongoDB", "Postgres")


@pytest.fixture
def workspace():
    with Workspace() as opened:
        yield opened


@pytest.fixture
def run(workspace):
    return Run(workspace, SPEC)


def verdicts(step):
    return [(finding.verdict, finding.by) for finding in step.comparison]


def test_feedback_tells_what_is_definite_and_asks_about_the_rest(run):
    breaks, misses, asks, leaves, writing = run.add(BROKEN)[0].feedback.split("\n\n")[:5]
    assert "breaks" in breaks and "R1" in breaks and "MongoDB" in breaks
    assert "Add them" in misses and "R3" in misses
    assert asks.startswith("Does it keep these?") and "R2" in asks
    assert "Go on leaving them out" in leaves and "X1" in leaves
    assert "how it is written" in writing


@pytest.mark.parametrize(
    "quote", [REMINDER, "each reminder goes to carers by phone", "“Each reminder goes to carers…”"]
)
def test_a_quote_is_found_without_its_markup_and_shown_as_the_text_has_it(run, quote):
    run.add(f"Hello.\n\n{REMINDER}")
    assert run.rule([Ruling(requirement="r2", verdict="addressed", quote=quote)], "agent") == []
    found = run.steps[0].comparison[1]
    assert (found.verdict, found.by) == ("addressed", "agent")
    assert found.passage.startswith("Each **reminder** goes to `carers`")


@pytest.mark.parametrize(
    ("number", "quote"),
    [
        ("R2", ""),
        ("R2", "e"),
        ("R2", "Reminders go out early."),
        ("R2", "remind_carers(early)"),
        ("R9", "print(rota)"),
    ],
    ids=["none", "a letter", "invented", "a removed line", "no such line"],
)
def test_a_verdict_without_a_real_quote_is_dropped(run, number, quote):
    [before] = run.add("@@ -1 +1 @@\n-remind_carers(early)\n+print(rota)")
    [why] = run.rule([Ruling(requirement=number, verdict="addressed", quote=quote)], "model")
    assert f"verdict on {number} was dropped" in why and why in run.steps[0].warnings
    assert run.steps[0].comparison == before.comparison


def test_a_verdict_against_plain_evidence_says_so(run):
    run.add(BROKEN)
    run.rule([Ruling(requirement="R1", verdict="addressed", quote="The rota is stored")], "agent")
    assert "disagrees" in run.steps[0].comparison[0].reason


def test_the_persons_verdict_is_stored_stands_and_lasts_while_its_passage_does(run, workspace):
    run.add(BROKEN)
    run.settle("R2", "contradicted")
    run.rule([Ruling(requirement="R2", verdict="missed")], "model")
    assert "Does it keep" not in run.steps[0].feedback
    assert verdicts(past_runs(workspace.store)[0].steps[0])[1] == ("contradicted", "person")
    assert verdicts(run.add(MENDED)[0])[1] == ("contradicted", "person")
    assert verdicts(run.add(MENDED.replace("phone", "post"))[0])[1] == ("unsure", "rules")


def test_a_revision_shows_what_it_fixed_and_what_it_broke(run):
    run.add(f"{BROKEN} It prints invoices as PDF. Payroll is not included.")
    [step] = run.add(MENDED)
    assert (step.changed("fixed"), step.changed("broke")) == (["R1"], ["R3"])


def test_fine_writing_does_not_reach_the_target_while_a_violation_is_open(run):
    [step] = run.add(f"{EXCELLENT}\n{BROKEN}")
    assert step.mean >= run.settings.target and run.stop_reason is None
    run.settle("R1", "addressed")
    assert run.stop_reason == "target"
    run.add(f"{EXCELLENT}\nThe rota is stored in MySQL.")
    assert run.stop_reason is None


def test_a_plan_that_cannot_be_scored_is_still_checked(run):
    [step] = run.add("当番表は Postgres に保存します。請求書は毎月まとめて印刷します。")
    assert step.mean is None and step.comparison[0].passage.startswith("当番表")


def test_no_words_of_the_spec_or_the_plan_are_stored_with_the_verdicts(run, home):
    run.add(BROKEN)
    written = b"".join(path.read_bytes() for path in home.iterdir())
    assert b'"contradicted"' in written
    assert b"MongoDB" not in written and b"invoices" not in written


def test_a_run_that_the_first_release_stored_opens_whole():
    assert PastRun.model_validate_json(STORED).model_dump_json(exclude_unset=True) == STORED


STORED = (
    '{"id":"e5d3303bc8894f0989abf91b611a152b","started_at":"2026-12-25T06:21:56.904Z","source":'
    '"score","settings":{"target":0.9,"epsilon":0.02,"patience":2,"max_steps":10,"min_score":0.'
    '5,"overrides":false},"steps":[{"scores":{"mindfulness":0.0,"emptiness":0.0,"nonDuality":0.'
    '0,"boundlessCare":0.0},"mean":0.0,"certainty":0.88,"self_scores":null,"self_mean":null,"de'
    'cision":null,"trajectory":null,"patience":0},{"scores":{"mindfulness":0.97,"emptiness":0.9'
    '5,"nonDuality":0.96,"boundlessCare":0.95},"mean":0.9575,"certainty":0.597,"self_scores":{"'
    'mindfulness":0.8,"emptiness":0.8,"nonDuality":0.8,"boundlessCare":0.8},"self_mean":0.8,"de'
    'cision":"finalAnswer","trajectory":"improving","patience":0}],"stop_reason":"model"}'
)
