from itertools import pairwise

import pytest

from tests.player import SUBJECTS, Player
from withme_tui.core.interview.recall import Recall
from withme_tui.core.language.sentence import read

UPSET = "I am so frustrated with the way it goes now."
PLAIN = "The diary is hard to read."


def curious(**options):
    return Player(curiosity=True, **options)


def feelings(reason="Because I was blamed for the {} last year."):
    subject = iter(SUBJECTS)
    return lambda q: (reason if q.kind == "why" else "I hate the {} part.").format(next(subject))


def inquiries(player):
    return [turn.number for turn in player.state.turns if turn.question.kind == "why"]


def share(trigger, text, known=""):
    player, fired = curious(), 0
    asking = player.state
    for seed in range(100):
        player.state = asking.but(seed=seed)
        player.recall = Recall(5, 0, frozenset(read(known).keywords))
        fired += player.say(text).curiosity.trigger == trigger
    return fired / 100


@pytest.mark.parametrize(
    ("text", "trigger"), [(UPSET, "emotional"), ("We are torn between two ways.", "decision")]
)
def test_feelings_and_decisions_always_prompt_a_why(text, trigger):
    state = curious().say(text)
    assert (state.question.kind, state.curiosity.trigger) == ("why", trigger)
    assert state.curiosity.awaiting and text in state.question.reason


def test_shifts_and_new_topics_prompt_a_why_at_their_rates():
    assert share("topic_shift", "Dentists must be able to see their own day.") == pytest.approx(
        0.7, abs=0.1
    )
    assert share("novel_topic", PLAIN) == pytest.approx(0.5, abs=0.1)
    assert share("novel_topic", PLAIN, known="diary") == share("topic_shift", PLAIN) == 0


def test_a_spot_check_comes_only_after_eight_quiet_turns():
    firsts = []
    for seed in range(6):
        player, subject = curious(seed=seed), iter(SUBJECTS)
        player.recall = Recall(5, 0, frozenset(read("part").keywords))
        player.play(lambda q, s=subject: f"The {next(s)} part.", lambda q: q.kind == "why")
        if player.state.curiosity.trigger == "spot_check":
            firsts.append(len(player.state.turns))
    assert firsts and min(firsts) >= 8


@pytest.mark.parametrize(("depth", "most"), [("quick", 1), ("standard", 3), ("thorough", 6)])
def test_inquiries_keep_their_distance_and_their_cap(depth, most):
    player = curious(depth=depth)
    player.play(feelings())
    assert len(inquiries(player)) == most
    assert all(later - earlier > 3 for earlier, later in pairwise(inquiries(player)))


def test_inquiries_wait_thirty_seconds():
    player = curious(seconds=1)
    player.play(feelings())
    assert len(inquiries(player)) == 1


def test_two_unanswered_inquiries_stop_them_for_eight_turns():
    player = curious(depth="thorough")
    player.play(feelings(reason="No idea"))
    first, second, third = inquiries(player)[:3]
    assert second - first < 8 < third - second


@pytest.mark.parametrize("text", ["I hate it", "I'm afraid I have no idea"])
def test_short_answers_and_non_answers_are_never_inquired_about(text):
    assert curious().say(text).question.kind != "why"


def test_it_can_be_turned_off():
    assert Player(curiosity=False).say(UPSET).question.kind != "why"


@pytest.mark.parametrize(
    ("reason", "kinds"),
    [
        ("Because my father ran this clinic.", ["motivation"]),
        ("We never turn a child away, because that is how the founder ran it.", ["policy"]),
        ("It just is.", []),
    ],
)
def test_a_real_answer_yields_a_trait_with_its_quotation(reason, kinds):
    player = curious()
    player.say(UPSET)
    state = player.say(reason)
    assert [(trait.kind, trait.quotation) for trait in state.traits] == [(k, reason) for k in kinds]
    assert not state.curiosity.awaiting
