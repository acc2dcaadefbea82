"""The person's corrections."""

import pytest

from tests.listening import asked
from tests.player import Player
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.actions import Edit, Finish, Settle


def lines(state):
    return [(line.id, line.strength, line.text) for line in state.numbered]


@pytest.fixture
def player():
    player = Player()
    player.note("Patients can book online. Staff can print the diary.")
    return player


def test_rewording_keeps_the_id_the_turn_and_the_number(player):
    state = player.act(Edit(statement="s2", text="Patients can book by phone."))
    assert (state.live[1].id, state.live[1].turn) == ("S2", 2)
    assert lines(state)[0] == ("R1", "must", "Patients can book by phone.")


def test_the_persons_reading_wins_and_outlasts_a_rewording(player):
    player.act(Edit(statement="R2", strength="could", subject="Paper"))
    state = player.act(Edit(statement="R2", text="Staff must be able to print the week."))
    reading = state.statement("S3").reading
    assert (reading.strength, reading.subject, reading.read_by) == ("could", "Paper", "person")


def test_a_role_other_than_requirement_has_no_strength_and_no_number(player):
    state = player.act(Edit(statement="S2", role="background"))
    assert state.statement("S2").reading.strength is None
    assert [line.id for line in state.numbered] == ["R2"]
    with pytest.raises(WithmeError, match="Only a requirement has a strength"):
        player.act(Edit(statement="S3", role="motive", strength="must"))


def test_a_short_exclusion_that_is_wanted_after_all_stops_saying_out_of_scope():
    player = asked("out_of_scope")
    player.say("Payroll")
    state = player.act(Edit(statement="X1", role="requirement"))
    assert lines(state) == [("R1", "must", "Payroll")]
    assert "scope" not in state.numbered[0].subject.lower()


def test_new_words_for_a_line_stand_for_all_of_it():
    player = Player()
    player.note("Statuses:\n- open\n- paid")
    state = player.act(Edit(statement="R1", text="A booking is open, paid or void."))
    assert lines(state) == [("R1", "must", "A booking is open, paid or void.")]


def test_an_aside_is_restored_beside_its_question():
    player = asked("records")
    player.say("Unknown")
    state = player.act(Edit(statement="A1"))
    assert not state.set_aside
    assert (state.live[-1].text, state.live[-1].turn, state.live[-1].facet) == (
        "Unknown",
        2,
        "records",
    )


def test_a_finished_interview_is_edited_and_stays_finished(player):
    finished = player.act(Finish())
    player.act(Edit(statement="R1", text=""))
    state = player.note("Reminders go out by text.")
    assert state.completed_at == finished.completed_at and state.question is None
    assert [line.id for line in state.numbered] == ["R2", "R3"]


def test_a_decision_is_changed_on_a_finished_interview():
    player = Player()
    player.note("Records are kept for 30 days.")
    player.act(Finish())
    assert player.note("Records are kept for 2 years.").question.about == ("S2", "S3")
    state = player.choose(2)
    assert state.done and state.question is None
    assert player.texts[1:] == ["Records are kept for 2 years."]


@pytest.mark.parametrize("text", ["Yes, as a PDF.", ""])
def test_an_open_question_is_answered_or_dismissed_in_place(player, text):
    before = player.note("Should patients get a receipt?")
    state = player.act(Settle(question="S4", text=text))
    assert "S4" not in [point.id for point in state.open_questions]
    assert player.texts[3:] == [text] * bool(text)
    assert state.questions_asked == before.questions_asked


@pytest.mark.parametrize(
    ("edit", "cause"),
    [(Edit(statement="S9", text="x"), "no statement S9"), (Edit(statement="S2"), "needs new text")],
)
def test_a_bad_edit_names_its_cause(player, edit, cause):
    with pytest.raises(WithmeError, match=cause):
        player.act(edit)
