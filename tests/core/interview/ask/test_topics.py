import pytest

from tests.player import Player
from withme_tui.core.model import actions
from withme_tui.core.model.facts import Fact

SHRUG = "No preference."
GROUP = "I want a thing for our group."
CHURN = "Need a nightly job that scores our subscribers for churn and pushes the scores to the CRM."


def awake(player):
    return {topic.pack for topic in player.state.topics if topic.weight}


def of(pack):
    return lambda question: question.facet.startswith(f"{pack}.") and not question.follow_up


def asked_of(pack, player):
    return sum(map(of(pack), player.asked))


def at_payments():
    player = Player(GROUP, depth="thorough")
    player.note("Some of it is paid by Stripe.")
    player.play("None.", until=of("payments"))
    return player


@pytest.mark.parametrize("reply", [SHRUG, "None.", "I don't know."])
def test_a_topic_mentioned_in_passing_gets_one_question(reply):
    player = at_payments()
    player.play(reply)
    assert len({q.facet for q in player.asked if of("payments")(q)}) == 1


def test_an_answer_that_bears_a_topic_out_earns_it_more():
    player = at_payments()
    player.say("Members pay by card when they join, and get a receipt.")
    player.play("None.")
    assert asked_of("payments", player) > 1


@pytest.mark.parametrize(
    "objection", ["Wrong topic.", "We don't take bookings.", "They don't.", "That's irrelevant."]
)
def test_any_objection_closes_even_the_ideas_own_topic(objection):
    player = Player("A booking system for our hall.")
    player.play("None.", until=of("booking"))
    player.say(objection)
    player.play("None.")
    assert asked_of("booking", player) == 1 and "booking" not in awake(player)


def test_a_plain_no_to_one_question_keeps_its_topic():
    player = Player("A booking system for our hall.")
    player.play(SHRUG, until=lambda question: question.facet == "booking.cancellation")
    player.say("We do not give refunds.")
    assert "booking" in awake(player)


def test_a_side_topic_that_is_ruled_out_is_closed():
    player = Player(GROUP)
    player.note("Some of it is paid by Stripe.")
    player.say("None.")
    player.say("We will not use Stripe after all.")
    assert "payments" not in awake(player)


@pytest.mark.parametrize("answer", [SHRUG, "None."])
def test_one_word_of_the_setting_does_not_take_over_an_engineers_interview(answer):
    player = Player(CHURN)
    player.play(answer)
    assert asked_of("customers", player) <= 1


@pytest.mark.parametrize(
    "said", ["It shouldn't take card payments.", "A diary without booking or payments."]
)
def test_a_denied_mention_wakes_nothing(said):
    noted = Player(GROUP)
    noted.note(said)
    assert not {"payments", "booking"} & (awake(noted) | awake(Player(said)))


def test_what_a_readme_says_wakes_nothing():
    player = Player(GROUP)
    fact = Fact(text="Guests pay by Stripe.", source="README.md", role="background")
    player.act(actions.Attach(facts=(fact,)))
    player.choose(1)
    assert fact.text in player.texts and "payments" not in awake(player)


@pytest.mark.parametrize(
    ("idea", "note", "unwanted"),
    [
        ("Add webhooks to our existing app.", "Polling is slow.", "existing_code.reproduce"),
        ("An API for our booking website's back end.", "It uses Postgres.", "look_and_feel."),
        ("A booking system for our barber shop.", "We have two chairs.", "booking.time_zones"),
        ("A cosy farming game.", "It has cats.", "legal"),
        ("Something to sort my holiday photos.", "They are on a laptop.", "money"),
    ],
)
def test_a_question_that_would_presume_is_not_asked(idea, note, unwanted):
    player = Player(idea, depth="thorough")
    player.note(note)
    player.play(SHRUG)
    assert not [question for question in player.asked if question.facet.startswith(unwanted)]


def test_a_plumbers_boilers_do_not_turn_the_website_into_a_device():
    player = Player("A website for my plumbing business.")
    player.note("I fit thermostats and sensors for boilers.")
    assert "device" not in awake(player)


def test_how_many_is_asked_once_whichever_topics_are_awake():
    player = Player("Chasing renewals for our club membership.", depth="thorough")
    player.play("None.")
    sizes = [q for q in player.asked if q.facet in ("chasing.size", "membership.size", "volume")]
    assert len(sizes) <= 1


@pytest.mark.parametrize(
    ("idea", "is_engineer"),
    [
        ("Add rate limiting to the public API.", True),
        ("Split billing out of the monolith.", True),
        ("Add undo to the diagram editor.", True),
        (CHURN, True),
        ("I want to log my chimney sweeps and send the certificate after each service.", False),
        ("I run the library table, and need help with the queue of volunteers.", False),
        ("Replace the paper sign-in book at our village hall.", False),
        ("Add a CSV export to the reports page.", True),
        ("An application that lets users compare tariffs.", False),
    ],
)
def test_an_engineer_is_told_by_their_words_and_manner(idea, is_engineer):
    assert ("engineering" in awake(Player(idea))) == is_engineer


def test_what_was_volunteered_is_not_asked_and_a_list_is_only_added_to():
    player = Player("I run a riding stable and want help with the paperwork.")
    player.note("It must run on my Windows laptop. Our budget is 20 a month.")
    player.note("By law I have to keep a medicine book.")
    player.note("Riders pay 30 pounds. Livery is paid monthly. There is a 10 pound deposit.")
    player.note("A pony must never do more than three lessons a day.")
    player.play("None.")
    asked = {question.facet: question.text for question in player.asked}
    assert not {"platform", "budget", "legal", "money"} & asked.keys()
    assert asked["never"].startswith("What else should it stop")


def test_a_topics_question_that_was_answered_in_other_words_is_not_asked():
    def asked_after(note):
        player = Player("A command line tool to tidy my photos.", depth="thorough")
        player.note(note)
        player.play("None.")
        return "command_line.settings" in {question.facet for question in player.asked}

    assert asked_after("It is for my own photos.")
    assert not asked_after("The settings that change from one run to the next are folder and year.")
