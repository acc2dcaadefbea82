import pytest

from tests.player import Player
from withme_tui.core.model import actions
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.facts import Fact

DRY_RUN = "Add a --dry-run flag to the sync command."
PRECISE = (
    "I ran sync against prod and it deleted 40 files.",
    "Off by default. Prints one line per file.",
    "Runs the same checks and writes nothing.",
    "The output without the flag.",
    "A pytest that no file is touched.",
)
STABLE = "I run a riding stable and want help with the paperwork."
THOROUGH = {
    "occasion": "Last week I put two children on one pony, because the paper diary had blown away.",
    "records": "It keeps 14 ponies with name, height and shoeing date, and about 90 riders.",
    "functions": "It should match riders to ponies by weight, and print the day's list at 8 am.",
    "platform": "In the yard on an Android phone, or on the Windows laptop in the tack room.",
    "never": "It must warn me when a pony would work over 3 hours in a day, or carry over 60 kg.",
    "users": "Two instructors and I will use it.",
    "rules": "Beginners ride in the indoor school for their first 6 lessons.",
    "upsets": "When a pony is lame, its riders move to the spare and their parents are rung.",
    "output": "The farrier gets a PDF list, with pony, field and date, 2 days ahead of his visit.",
    "legal": "The council licence needs a register of hours worked, kept for 3 years.",
    "out_of_scope": "Livery billing.",
}
REPOSITORY = (
    Fact(text="Python", source=".", facet="existing_code.language", role="background"),
    Fact(text="`make test`", source=".", facet="existing_code.tests", role="background"),
    Fact(
        text="`cli/push.py` (`push`)", source=".", facet="existing_code.matches", role="background"
    ),
)


def thorough(question):
    return THOROUGH.get("" if question.follow_up else question.facet, "None.")


def is_read_back(question):
    return question.kind == "validation"


def open_ids(state):
    return [question.id for question in state.open_questions]


def with_facts(player, facts):
    player.act(actions.Attach(facts=facts))
    player.choose(1)
    return player


def test_a_thorough_interview_is_ready_only_once_the_read_back_is_accepted():
    player = Player(STABLE)
    state = player.play(thorough, until=is_read_back)
    assert state.clear == DIMENSIONS and not state.ready
    state = player.choose(1)
    assert state.ready and not state.open_questions


def test_finishing_early_is_not_ready():
    player = Player(STABLE)
    player.play(thorough, until=is_read_back)
    assert not player.act(actions.Finish()).ready


def test_many_words_do_not_make_a_dimension_clear_while_an_essential_is_open():
    state = Player(STABLE).say(THOROUGH["occasion"] + " It cost us 2 customers and £60.")
    assert state.uncertainties["purpose"] <= 0.3 and "purpose" not in state.clear


def test_an_essential_left_open_is_listed_and_can_be_answered_or_dismissed():
    for text in ("", "Two instructors use it."):
        player = Player(STABLE)
        state = player.play(lambda q: "I don't know." if q.facet == "users" else thorough(q))
        assert not state.ready and open_ids(state) == ["users"]
        state = player.act(actions.Settle(question="users", text=text))
        assert state.ready and not state.open_questions


def test_an_open_conflict_is_listed_and_stands_in_the_way():
    player = Player(STABLE)
    player.play(thorough, until=is_read_back)
    player.note("Uploads are limited to 25 MB.")
    player.note("Uploads are limited to 2 GB.")
    while not is_read_back(player.question):
        player.skip()
    state = player.choose(1)
    assert not state.ready and "25 MB" in state.open_questions[0].text


def test_few_questions_are_listed_and_none_that_was_answered():
    player = Player(STABLE)
    player.note("Only my two instructors will use it. It must run on Android.")
    state = player.act(actions.Finish())
    assert 0 < len(state.open_questions) <= 5
    assert not {"users", "platform"} & set(open_ids(state))


def test_a_follow_up_that_the_person_cannot_answer_stays_open():
    player = Player("A CLI that removes stale feature flags.")
    player.say("I don't know yet.")
    state = player.play("None.")
    assert [q for q in state.open_questions if "What exactly counts as “stale”?" in q.text]


def test_a_small_change_answered_precisely_is_ready_in_five_questions():
    answers = iter(PRECISE)
    player = Player(DRY_RUN, depth="tiny")
    state = player.play(lambda question: next(answers))
    assert state.ready and state.questions_asked == 5 and not state.open_questions
    assert [question.dimension for question in player.asked[1:6]] == list(DIMENSIONS)


@pytest.mark.parametrize("shrug", ["I don't know.", "No preference.", "blah blah blah"])
def test_a_small_change_with_a_question_unanswered_is_not_ready(shrug):
    answers = iter((*PRECISE[:2], shrug, *PRECISE[3:]))
    state = Player(DRY_RUN, depth="tiny").play(lambda question: next(answers))
    assert not state.ready and len(state.open_questions) == 1


@pytest.mark.parametrize("after", [0, 2])
def test_tiny_depth_is_offered_and_taking_it_costs_no_answer(after):
    player = Player(DRY_RUN)
    assert "tiny" in player.state.notices[-1] and player.question.kind == "survey"
    answers = iter((*PRECISE[:after], "tiny", *PRECISE[after:]))
    state = player.play(lambda question: next(answers))
    assert (state.depth, state.questions_asked, state.ready) == ("tiny", 5, True)


def test_a_small_change_gets_the_same_survey_at_any_depth():
    def survey(depth):
        player = with_facts(Player(DRY_RUN, depth=depth), REPOSITORY)
        player.play("None.")
        return [question.facet for question in player.asked if question.kind == "survey"]

    assert survey("standard") == survey("tiny")


def test_a_whole_product_is_not_offered_tiny_depth():
    assert not Player("Add a field service app for our engineers.").state.notices


def test_going_deeper_than_tiny_asks_more():
    answers = iter(PRECISE)
    player = Player(DRY_RUN, depth="tiny")
    player.play(lambda question: next(answers), until=is_read_back)
    assert player.choose(3).question.is_budgeted


@pytest.mark.parametrize(("idea", "depth"), [(DRY_RUN, "tiny"), ("Sync in parallel.", "standard")])
def test_what_a_repository_shows_is_asked_with(idea, depth):
    player = with_facts(Player(idea, depth=depth), REPOSITORY)
    player.play("None.")
    asked = " ".join(question.text for question in player.asked)
    assert "`cli/push.py`" in asked and "Besides passing `make test`" in asked
    assert "must not change" in asked or "keep working as it does today" in asked


def test_a_spec_that_states_the_idea_is_not_asked_for_it_again():
    title = Fact(text="A diary for the stable", source="spec.md", facet="idea")
    line = Fact(text="It keeps each pony's name.", source="spec.md", number="R1")
    assert with_facts(Player(None), (title, line)).question.kind == "survey"


def test_an_interview_from_a_spec_asks_only_what_it_leaves_open():
    lines = {
        "problem": "Bookings get lost.",
        "users": "Two instructors use it.",
        "records": "It keeps each pony's name and height.",
        "functions": "Instructors can match riders to ponies.",
        "rules": "Beginners ride indoors.",
        "errors": "A failed save is tried again.",
        "never": "It must never lose a booking.",
        "out_of_scope": "Livery billing.",
    }
    facts = [
        Fact(text=text, source="spec.md", facet=facet, number=f"R{number}", role="requirement")
        for number, (facet, text) in enumerate(lines.items(), 1)
    ]
    facts.append(Fact(text="Who approves a refund?", source="spec.md", role="open"))
    player = with_facts(Player(STABLE), tuple(facts))
    before = len(player.asked)
    state = player.play(lambda q: "The yard manager." if q.follow_up else "None.")
    asked = [q.label or q.facet or q.check for q in player.asked[before:] if q.is_budgeted]
    assert sorted(asked) == ["Who approves a refund?", "anything_missed", "platform"]
    assert not [question for question in state.open_questions if "refund" in question.text]
