import pytest
from textual import events

from tests.ui import states
from tests.ui.driving import LARGE, SMALL, FakeSession, in_event_loop, opened
from withme_tui.core.interview.listen.receipt import receipt
from withme_tui.core.limits import MAX_ANSWER_CHARACTERS
from withme_tui.core.model.actions import Answer, Edit, Explain, Finish, Note, Pick, Skip
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.questions import Question


@pytest.mark.parametrize("size", [SMALL, (104, 25), (110, 33), (90, 50), LARGE])
@in_event_loop
async def test_the_question_the_box_and_five_bars_are_always_in_view(size):
    state = states.midway()
    state = state.but(question=state.question.but(quotes=("A long list.",) * 60))
    async with opened(FakeSession(state), size) as person:
        for text in ("What should happen", "Your answer", "Question 4 of about 20", "F1 help"):
            assert text in person.sees
        assert all(dimension.capitalize() in person.sees for dimension in DIMENSIONS)


@in_event_loop
async def test_the_panels_follow_the_size_of_the_terminal():
    async with opened(FakeSession(states.midway()), SMALL) as person:
        assert "Dependencies" not in person.sees
        await person.pilot.resize_terminal(*LARGE)
        await person.until("Dependencies")
        assert "Draft questions" in person.sees
        await person.pilot.resize_terminal(12, 4)
        await person.pilot.resize_terminal(*SMALL)
        await person.until("What should happen")


@in_event_loop
async def test_an_answer_is_sent_once_and_what_was_heard_is_shown():
    session = FakeSession(states.opening(), states.midway())
    async with opened(session) as person:
        await person.press("a", "ctrl+j", "b", "enter", "enter")
        assert session.actions == [Answer(text="a\nb")]
        assert "+ 1 statement  Purpose 0.50 → 0.20" in person.sees
        assert receipt(states.midway())[:60] in person.sees
        assert "Last asked why: you made a decision" in person.sees


@in_event_loop
async def test_each_key_sends_its_action():
    session = FakeSession(states.midway())
    async with opened(session) as person:
        await person.press("ctrl+n", "f5", "ctrl+r", "ctrl+t", "x", "enter", "y", "enter")
        await person.press("ctrl+f", "enter", "n", "ctrl+f", "y")
    assert session.actions == [
        Skip(),
        Explain(),
        "undo",
        Note(text="x"),
        Answer(text="y"),
        Finish(),
    ]


@in_event_loop
async def test_enter_alone_passes_over_references_but_takes_no_choice():
    asking = states.opening().but(phase="0", question=Question(text="Files?", kind="references"))
    session = FakeSession(asking, states.conflict())
    async with opened(session) as person:
        await person.press("enter", "enter")
    assert session.actions == [Skip()]


@in_event_loop
async def test_a_click_takes_a_choice_or_a_draft_and_a_double_click_counts_once():
    session = FakeSession(states.conflict(), states.conflict(), states.midway())
    async with opened(session) as person:
        await person.click("Keep the later", times=2)
        await person.press("ctrl+n")
        await person.click("Are patients reminded")
    assert session.actions == [Answer(choice=2), Skip(), Pick(draft=3)]


@in_event_loop
async def test_ideas_are_inserted_to_edit_and_never_sent():
    session = FakeSession(states.midway())
    async with opened(session) as person:
        await person.press("tab", "tab")
        assert person.box == "warn and allow"
        await person.click("waiting list")
        assert person.box == "warn and allow waiting list"
    assert session.actions == []


@in_event_loop
async def test_undo_puts_the_answer_back_to_be_corrected():
    state = states.midway()
    async with opened(FakeSession(state, state.but(turns=state.turns[:-1]))) as person:
        await person.press("ctrl+r")
        assert person.box == state.turns[-1].answer


@in_event_loop
async def test_typing_goes_on_while_the_disk_is_slow():
    session = FakeSession(states.midway())
    async with opened(session) as person:
        session.disk_is_free.clear()
        await person.pilot.press("a", "enter", "enter", "b", "enter", "c")
        assert (person.box, session.actions) == ("c", [])
        session.disk_is_free.set()
    assert session.actions == [Answer(text="a"), Answer(text="b")]
    assert session.unsent == "c"


@in_event_loop
async def test_a_refused_answer_comes_back_with_all_that_was_typed_after_it():
    session = FakeSession(states.midway())
    async with opened(session) as person:
        session.disk_is_free.clear()
        session.refusal = "The disk is full."
        await person.pilot.press("a", "enter", "b", "enter", "c")
        session.disk_is_free.set()
        await person.until("The disk is full.")
        assert person.box == "a\nb\nc"
        session.refusal = ""
        await person.press("enter")
        assert "The disk is full." not in person.sees
    assert (session.actions, session.unsent) == ([Answer(text="a\nb\nc")], "")


@in_event_loop
async def test_references_are_read_with_progress_shown():
    session = FakeSession(states.opening())
    session.disk_is_free.clear()
    async with opened(session, references=["notes.md"]) as person:
        await person.until("Reading notes.md")
        session.disk_is_free.set()
        await person.wait()
        assert "Reading" not in person.sees
    assert session.actions == [("notes.md",)]


@in_event_loop
async def test_a_paste_lands_once_and_one_over_the_limit_is_refused():
    async with opened(FakeSession(states.midway())) as person:
        person.app.post_message(events.Paste("one\r\n\x1b[31mtwo"))
        person.app.post_message(events.Paste("x" * MAX_ANSWER_CHARACTERS))
        await person.until(f"{MAX_ANSWER_CHARACTERS:,}")
        assert person.box == "one\ntwo"


@in_event_loop
async def test_a_long_conversation_scrolls_back_and_cuts_a_long_answer_short():
    state = states.midway()
    turns = [state.turns[0].but(number=n, answer=f"Answer {n}.") for n in range(1, 300)]
    turns.append(state.turns[0].but(number=300, answer="word " * 20_000))
    async with opened(FakeSession(state.but(turns=tuple(turns))), SMALL) as person:
        assert "more characters" in person.sees
        await person.press("pageup")
        assert "Answer 299." in person.sees


@in_event_loop
async def test_gap_analysis_shows_importance_in_place_of_the_band():
    async with opened(FakeSession(states.midway().but(phase="4"))) as person:
        assert "importance 5" in person.sees
        assert "acceptable" not in person.sees


@in_event_loop
async def test_a_bug_in_the_engine_ends_the_app_and_keeps_the_answer():
    session = FakeSession(states.midway())
    session.act = lambda *_: 1 / 0
    with pytest.raises(ZeroDivisionError):
        async with opened(session) as person:
            await person.say("An hour of thinking")
    person.runner.close()
    assert session.unsent == "An hour of thinking"


@in_event_loop
async def test_an_idea_is_on_screen_before_its_turn_is_taken_and_references_follow_it():
    session = FakeSession(states.opening(), states.midway())
    session.disk_is_free.clear()
    async with opened(session, SMALL, ["notes.md"], idea="A rota.") as person:
        await person.until("› A rota.")
        assert "Your answer" in person.sees and session.actions == []
        session.disk_is_free.set()
        await person.until("What should happen")
    assert session.actions == [Answer(text="A rota."), ("notes.md",)]


@in_event_loop
async def test_a_wait_for_the_model_is_shown_and_one_key_ends_it():
    session = FakeSession(states.opening(), states.midway())
    async with opened(session, SMALL) as person:
        session.disk_is_free.clear()
        session.stop_waiting = lambda: None
        session.is_waiting = True
        await person.pilot.press("a", "enter")
        await person.until("Waiting for the model")
        assert "› a" in person.sees
        del session.stop_waiting
        await person.pilot.press("escape")
        await person.until("What should happen")


@in_event_loop
async def test_the_last_answers_reading_is_one_key_away_unless_there_is_text_to_move_in():
    session = FakeSession(states.midway())
    async with opened(session, SMALL) as person:
        await person.press("up")
        assert "By phone" in person.sees and "Our two receptionists" not in person.sees
        await person.press("r", "2", "escape", "a", "ctrl+j", "up", "b")
        assert person.box == "ba\n"
    assert session.actions == [Edit(statement="R4", role="background")]


@in_event_loop
async def test_one_key_restores_what_was_just_set_aside():
    session = FakeSession(states.with_aside(), states.midway())
    async with opened(session, SMALL) as person:
        assert "F9 restores" in person.sees
        await person.press("f9", "f9")
        assert "F9" not in person.sees
    assert session.actions == [Edit(statement="A1")]


@in_event_loop
async def test_a_hidden_value_can_be_overruled_once():
    session = FakeSession(states.midway())
    session.can_unmask = True
    async with opened(session, SMALL) as person:
        assert "↑ if that was no secret" in person.sees
        await person.press("up", "u", "u")
    assert session.actions == ["unmask"]


@pytest.mark.parametrize(("kind", "choice"), [("conflict", 2), ("correction", 2), ("related", 3)])
@in_event_loop
async def test_a_pair_shows_both_versions_and_one_key_confirms(kind, choice):
    session = FakeSession(states.conflict(kind), states.midway())
    async with opened(session, SMALL) as person:
        assert person.sees.count("Appointments last 30") == 1
        assert person.sees.count("Appointments last 45") == 1
        await person.press("ctrl+y", "ctrl+y")
    assert session.actions == [Answer(choice=choice)]


@in_event_loop
async def test_one_key_swaps_the_gauges_for_the_growing_spec():
    async with opened(FakeSession(states.opening(), states.midway())) as person:
        await person.press("ctrl+s")
        assert "Nothing yet" in person.sees and "Dependencies" not in person.sees
        await person.say("A rota.")
        assert "R3 must   Patient, therapist" in person.sees
        await person.press("ctrl+s")
        assert "Dependencies" in person.sees and "R3" not in person.sees


@pytest.mark.parametrize(("clear", "mark"), [((), "○"), (("purpose",), "✓")])
@in_event_loop
async def test_a_low_number_earns_no_tick_until_the_dimension_is_clear(clear, mark):
    async with opened(FakeSession(states.midway().but(clear=clear))) as person:
        assert person.sees.count(f"{mark} Purpose") == 2 and " 0.20 " in person.sees


@in_event_loop
async def test_a_question_shows_its_author_and_recommendation():
    state = states.midway()
    advice = {"recommendation": "First one wins.", "recommendation_reason": "It is simplest."}
    state = state.but(question=state.question.but(author="agent", **advice))
    async with opened(FakeSession(state.telling("Recommended: “First one wins.”"))) as person:
        assert person.sees.count("First one wins.") == 1
        assert "Asked by the agent." in person.sees
        assert "First one wins.  It is simplest." in person.sees
