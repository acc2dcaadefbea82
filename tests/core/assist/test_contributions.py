from random import Random

import pytest

from tests.player import Player
from withme_tui.core.assist.contributions import Contribution, with_contribution
from withme_tui.core.assist.findings import proposals_in, traits_in
from withme_tui.core.assist.questions import Draft, flaw_in, ideas_in, is_weak
from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.proposals import decided
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.actions import Edit

CONFLICT = {"conflicts": [{"first": "s3", "second": "S2", "reason": "Ferries need water."}]}
QUESTION = "Who sterilises the instruments between patients?"
TOPIC = {"label": "Sterilising", "dimension": "behavior", "statement": "S1", "question": QUESTION}


@pytest.fixture
def player():
    player = Player()
    player.note("Staff arrive by ferry. The clinic is in the desert.")
    return player


def read(player, data):
    state = player.state
    given = Contribution(len(state.turns), proposals=proposals_in(data, state.live, state))
    player.state = with_contribution(state, given, player.packs)
    return player.state.open_proposals


def decide(player, accept, name="P1"):
    world = Surroundings(player.packs, player.now, Random(0))
    player.state = decided(player.state, name, accept, world)
    return player.state


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Tell me about the patients.",
        "Who books? Who cancels?",
        "Who books, and how do they pay?",
        "Thanks for that. Who books the chairs?",
        "Why?",
        "Who " + "really " * 25 + "books?",
        "Who books the {object} here?",
        "Is S1 what you meant?",
        "Have you seen https://example.test/offer yet?",
        "誰が予約を入れますか？",
    ],
)
def test_a_question_that_no_pack_could_hold_is_refused(player, text):
    assert flaw_in(text, player.state)


def test_a_question_is_not_asked_twice(player):
    asked = player.question.text
    assert not flaw_in(QUESTION, player.state)
    player.say("Patients forget to come.")
    assert "already" in flaw_in(asked, player.state)


def test_ideas_are_cleaned_and_few():
    offered = ["\x1b[31mby phone.", 7, "Why not?", "by phone", "word " * 20, "a", "b", "c"]
    assert ideas_in(offered) == ("by phone", "a", "b")


def test_a_draft_leads_only_with_a_reward_as_high_as_the_offline_one(player):
    vague = "Might anything generally go wrong, perhaps?"
    given = Contribution(len(player.state.turns), Draft(player.question.facet, vague))
    state = with_contribution(player.state, given, player.packs, is_shown=False)
    assert (state.question, state.drafts[-1].text) == (player.question, vague)


def test_only_a_low_reward_that_the_wording_caused_is_weak(player):
    clear = player.state.but(uncertainties=dict.fromkeys(player.state.uncertainties, 0.2))
    assert is_weak("Might anything generally go wrong?", player.question, clear)
    assert not is_weak(player.question.text, player.question, clear)


def test_a_contribution_for_another_turn_changes_nothing(player):
    given = Contribution(len(player.state.turns) - 1, Draft(player.question.facet, QUESTION))
    assert with_contribution(player.state, given, player.packs) == player.state


def test_a_proposed_conflict_counts_only_once_accepted(player):
    before = player.state
    assert [proposal.statements for proposal in read(player, CONFLICT)] == [("S2", "S3")]
    assert player.state.but(proposals=()) == before
    assert decide(player, True).question.kind == "conflict"
    player.choose(1)
    assert "The clinic is in the desert." not in player.texts


def test_a_declined_proposal_is_not_made_again(player):
    read(player, CONFLICT)
    assert not decide(player, False).conflicts
    assert read(player, CONFLICT) == []


def test_a_proposal_lapses_when_its_statement_changes(player):
    read(player, CONFLICT)
    player.act(Edit(statement="S2", text="Staff arrive by bus."))
    with pytest.raises(WithmeError, match="no proposal P1"):
        decide(player, True)


def test_an_accepted_facet_is_asked_and_its_answer_is_filed(player):
    read(player, {"topics": [TOPIC]})
    question = decide(player, True).question
    assert (question.text, question.author) == (QUESTION, "model")
    assert player.say("The nurse on duty.").live[-1].dimension == "behavior"


def test_a_facet_that_a_pack_has_is_not_proposed(player):
    assert read(player, {"topics": [TOPIC | {"label": player.state.facets[0].label}]}) == []


def test_a_hedged_statement_is_not_made_firm(player):
    player.note("Maybe it sends reminders by text.")
    rewording = {"statement": "S4", "text": "It must send reminders by text."}
    assert read(player, {"rewordings": [rewording]}) == []


@pytest.mark.parametrize(
    "data",
    [
        {"conflicts": "none", "rewordings": [None, 3], "topics": {}},
        {"conflicts": [{"first": "S2", "second": "S2", "reason": "Same."}]},
        {"conflicts": [{"first": "S2", "second": "S99", "reason": "Unknown."}]},
        {"topics": [TOPIC | {"dimension": ["behavior"]}]},
        {"topics": [TOPIC | {"question": "Not a question."}]},
    ],
)
def test_nonsense_proposes_nothing(player, data):
    assert read(player, data) == []


@pytest.mark.parametrize("change", [{"confidence": 7}, {"kind": "mood"}, {"quotation": ""}])
def test_a_trait_out_of_range_is_dropped(player, change):
    trait = {"kind": "value", "text": "Boats", "quotation": "by ferry", "confidence": 0.7}
    assert traits_in({"traits": [trait]}, player.state.live)
    assert not traits_in({"traits": [trait | change]}, player.state.live)


def test_a_gloss_keeps_a_conflict_that_the_person_has_settled():
    player = Player("歯科医院の予約システムを作りたい。")
    player.note("ログは30日間保存します。")
    player.note("ログは90日間保存します。")
    settled = player.choose(3)
    given = Contribution(len(settled.turns), glosses={"S3": "Logs are kept for 90 days."})
    state = with_contribution(settled, given, player.packs)
    assert state.statement("S3").gloss
    assert (state.conflicts, state.question) == (settled.conflicts, settled.question)
