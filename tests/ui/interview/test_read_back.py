import pytest

from tests.ui import states
from tests.ui.driving import SMALL, FakeSession, in_event_loop, opened
from withme_tui.core.model.actions import Answer, Edit, Keep, Note, Reopen, Settle
from withme_tui.core.model.proposals import Decide

TO_PROPOSAL, TO_QUESTION = (["down"] * rows for rows in (3, 4))


@in_event_loop
async def test_the_read_back_opens_by_itself_with_all_that_there_is_to_check():
    async with opened(FakeSession(states.midway(), states.validation()), (80, 30)) as person:
        await person.press("ctrl+n")
        shown = ["Is this right?", "Check these first", "By phone", "This may describe today."]
        shown += [
            "R1  must",
            "→ the model's wording of “Patient",
            "Which devices",
            "Pass.",
            "y yes",
        ]
        places = [person.sees.index(text) for text in shown]
        assert places == sorted(places)


@pytest.mark.parametrize(
    ("keys", "action"),
    [
        (["enter", "ctrl+u", "x", "enter"], Edit(statement="R4", text="x")),
        (["s"], Edit(statement="R4", strength="should")),
        (["r", "3"], Edit(statement="R4", role="exclusion")),
        (["m", "1"], Edit(statement="R4", subject="People")),
        (["m", "3", "x", "enter"], Edit(statement="R4", subject="x")),
        (["m", "4", "2"], Edit(statement="R4", dimension="data")),
        (["k"], Edit(statement="R4", role="requirement", strength="must")),
        (["down", "delete"], Edit(statement="R1", text="")),
        (["n", *TO_PROPOSAL, "n"], Decide(proposal="P1", accept=False)),
        ([*TO_PROPOSAL, "a"], Decide(proposal="P1", accept=True)),
        (["p"], Decide(proposal="all", accept=True)),
        ([*TO_QUESTION, "enter", "x", "enter"], Settle(question="Devices", text="x")),
        ([*TO_QUESTION, "enter", "enter", "d"], Settle(question="Devices")),
        (["end", "d", "enter"], Edit(statement="A1")),
        (["ctrl+t", "x", "enter"], Note(text="x")),
        (["y"], Answer(choice=1)),
        (["g"], Answer(choice=3)),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
@in_event_loop
async def test_a_key_acts_on_the_marked_row(keys, action):
    session = FakeSession(states.validation())
    async with opened(session, SMALL) as person:
        await person.press(*keys)
    assert session.actions == [action]


@in_event_loop
async def test_a_corrected_line_stays_where_it_is_and_keeps_the_cursor():
    state = states.validation()
    corrected = state.revised(state.statement("S4").reread(role="background", read_by="person"))
    session = FakeSession(state, corrected.but(requirements=state.requirements[:3]))
    async with opened(session, SMALL) as person:
        await person.press("r", "2", "d")
        assert "Read as background · ✓ checked" in person.sees
    assert session.actions[1] == Edit(statement="S4", text="")


@in_event_loop
async def test_a_line_says_whose_it_is():
    state = states.midway()
    found, taken = state.statement("S1"), state.statement("S2")
    state = state.revised(
        found.but(author="agent", source="db.py"), taken.but(recommended_by="model")
    )
    worded = state.requirements[2].but(worded_by="model")
    state = state.but(requirements=(*state.requirements[:2], worded))
    async with opened(FakeSession(state)) as person:
        await person.press("ctrl+o")
        for credit in (
            "found by the agent, db.py",
            "suggested by the model",
            "worded by the model",
        ):
            assert credit in person.sees


@in_event_loop
async def test_keys_meant_for_the_answer_box_never_land_on_the_read_back():
    session = FakeSession(states.midway(), states.validation())
    async with opened(session, SMALL) as person:
        session.disk_is_free.clear()
        await person.pilot.press("a", "enter", "a", "n")
        session.disk_is_free.set()
        await person.until("Ctrl+O opens the read-back")
        await person.press("d", "y")
        assert person.box == "andy"
    assert session.actions == [Answer(text="a")]


@in_event_loop
async def test_the_rest_of_a_typed_yes_changes_nothing():
    session = FakeSession(states.validation(), states.finished())
    async with opened(session, SMALL) as person:
        await person.press(*"yes")
        assert "Not ready" in person.sees
    assert session.actions == [Answer(choice=1)]


@in_event_loop
async def test_a_finished_interview_is_edited_and_a_changed_decision_is_asked_about():
    done = states.finished()
    session = FakeSession(done, done, states.conflict(), done, states.midway())
    async with opened(session, SMALL) as person:
        await person.press("escape", "down", "s", "ctrl+t", "x", "enter")
        await person.until("Which one holds?")
        await person.press("ctrl+y")
        await person.until("1 of 5 clear")
        await person.press("g")
        await person.until("Your answer")
    assert session.actions == [
        Edit(statement="R1", strength="should"),
        Note(text="x"),
        Answer(choice=2),
        Reopen(),
    ]


@in_event_loop
async def test_a_refused_change_is_explained_on_the_read_back():
    session = FakeSession(states.validation())
    async with opened(session, SMALL) as person:
        session.refusal = "The disk is full."
        await person.press("d")
        assert "! The disk is full." in person.sees and "Struck" not in person.sees


@in_event_loop
async def test_a_long_list_pages_to_its_end():
    state = states.validation()
    lines = [state.requirements[0].but(id=f"R{n}", text=f"Rule {n}.") for n in range(5, 200)]
    state = state.but(requirements=(*state.requirements, *lines), proposals=())
    async with opened(FakeSession(state), SMALL) as person:
        await person.press("pagedown", "pagedown")
        assert "Rule 25." in person.sees and "By phone" not in person.sees
        await person.press("end")
        assert "Pass." in person.sees and "201 of 201" in person.sees


@pytest.mark.parametrize(
    ("keys", "kept"),
    [
        ([], (1, 3, 4, 5)),
        (["space", "end", "space"], (1, 2, 4, 5)),
        (["g"], (1, 5)),
        (["a", "a"], ()),
    ],
)
@in_event_loop
async def test_facts_are_grouped_by_role_and_only_the_ticked_are_kept(keys, kept):
    session = FakeSession(states.facts(), states.midway())
    async with opened(session, SMALL) as person:
        groups = ["Requirements", "Out of scope", "Background", "Probably not for the spec"]
        assert sorted(groups, key=person.sees.index) == groups
        await person.press(*keys, "enter")
        await person.until("What should happen")
    assert session.actions == [Keep(facts=kept)]


@in_event_loop
async def test_an_enter_straight_after_yes_opens_no_line():
    session = FakeSession(states.validation(), states.finished())
    session.disk_is_free.clear()
    async with opened(session, SMALL) as person:
        await person.pilot.press("1", "enter")
        session.disk_is_free.set()
        await person.until("Not ready")
        assert "Reword" not in person.sees
