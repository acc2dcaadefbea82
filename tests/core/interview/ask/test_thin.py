from random import Random

from tests.player import SUBJECTS, Player

SSO = "Add SSO to the admin dashboard."


def at_the_last_question(on_data):
    """Everything gets a full answer but the data."""
    chance, answers = Random(0), iter([on_data])

    def answer(question):
        if question.dimension == "data":
            return next(answers, "None.")
        return "It covers " + ", ".join(f"the {noun}" for noun in chance.sample(SUBJECTS, 6)) + "."

    player = Player(SSO)
    player.play(answer, until=lambda question: "one real record" in question.text)
    assert not player.state.done and "data" not in player.state.clear
    return player, answer


def test_a_thin_dimension_gets_a_last_question_whose_answer_makes_the_spec_ready():
    player, answer = at_the_last_question("The name comes in from upstream.")
    player.say("Each one has a surname, a desk, a start date, a manager and a list of teams.")
    state = player.play(answer)
    assert state.ready and state.questions_asked <= 20 and not state.dismissed


def test_nothing_more_is_enough_only_where_something_was_said():
    for said, is_ready in (("The name comes in from upstream.", True), ("Names.", False)):
        player, answer = at_the_last_question(said)
        player.say("Nothing.")
        assert player.play(answer).ready == is_ready


def test_what_can_wait_in_one_case_leaves_the_scope_to_be_asked():
    player = Player("We rent out beehives to orchards.")
    player.play("None.", until=lambda question: question.facet == "platform")
    assert player.say("Phones, and there is no signal in the orchards.").question.follow_up
    player.say("Bills can wait.")
    assert player.facet("out_of_scope").is_open
