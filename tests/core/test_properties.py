"""What must hold after any sequence of actions."""

import re
import tempfile
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.player import Player, built_in_packs
from tests.samples import rows
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.conflicts.evidence import disagreement
from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.ask.curiosity import MOST_INQUIRIES
from withme_tui.core.language.clean import clean
from withme_tui.core.language.sentence import read
from withme_tui.core.model import actions
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.statements import ROLES
from withme_tui.core.scoring.dag import blockers
from withme_tui.core.spec.formats import FORMATS, render

SAID = [line for row in rows("projects.jsonl")[:4] for line in row["hidden"]]
SAID += [row[side] for row in rows("conflicts.jsonl")[:8] for side in "ab"]
ODD = ["yes", "no", "None", "No idea", "up to you", "blah blah", "what do you mean?", "2", "both"]
ODD += ["Actually, make that 50", "Scratch that", "Maybe 30 users", "It must be fast, etc."]
ODD += ["I hate how slow it is", "Should we buy or build?", "let's talk about quality"]
ODD += ["You asked that already", "the second one", "wrong topic", "write it up", "not the first"]
ODD += ["予約は3秒以内にしたい", "# Users\n- [/bold] | `x`", "<script>a</script>"]

texts = st.one_of(st.sampled_from(SAID), st.sampled_from(ODD), st.text(max_size=30))
dimensions = st.sampled_from(DIMENSIONS)
answers = st.builds(actions.Answer, text=texts, choice=st.none())
any_action = st.one_of(
    *[answers] * 6,
    st.builds(actions.Answer, choice=st.integers(1, 3)),
    st.builds(actions.Note, text=texts),
    st.builds(actions.Skip),
    st.builds(actions.Pick, draft=st.integers(1, 4)),
    st.builds(actions.Focus, dimension=dimensions),
    st.builds(actions.AskOwn, text=st.sampled_from(["How does it start?", "Which limits apply?"])),
    st.builds(
        actions.Edit,
        statement=st.builds("{}{}".format, st.sampled_from("SSRA"), st.integers(1, 6)),
        text=st.one_of(st.none(), st.just(""), texts),
        dimension=st.one_of(st.none(), dimensions),
        role=st.one_of(st.none(), st.sampled_from(ROLES)),
    ),
    st.sampled_from(
        [
            actions.Finish(),
            actions.Reopen(),
            actions.Attach(facts=(Fact(text=SAID[0], source="notes.md"),)),
        ]
    ),
)
depths = st.sampled_from(["quick", "standard"])


def at(place):
    player = Player()
    if place == "read-back":
        player.say("Write it up.")
    if place == "pair":
        player.note("Records are kept for 30 days.")
        assert player.note("Records are kept for 2 years.").question.kind == "conflict"
    return player


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        phases=[Phase.generate],
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@seeded(40)
@given(st.lists(any_action, min_size=15, max_size=45), depths, st.integers(0, 99))
def test_any_interview_keeps_the_rules_and_ends(sequence, depth, seed):
    player = Player(None, depth=depth, seed=seed, curiosity=True)
    for action in sequence:
        before = player.state
        with suppress(WithmeError):
            player.act(action)
        state = player.state
        assert all(0 <= value <= 1 for value in (*state.uncertainties.values(), *state.dharma))
        assert all(-0.1 < draft.reward.total_reward <= 1 for draft in state.drafts)
        assert state.questions_asked <= state.budget
        assert state.done or state.question
        is_newly_planned = state.questions_asked > before.questions_asked
        if (
            is_newly_planned
            and state.phase == "2-2"
            and state.question.kind == "probe"
            and not state.question.about
        ):
            assert not blockers(state.question.dimension, state.uncertainties, state.assumed)

    state = player.play("I have no idea")
    whys = [t.number for t in state.turns if t.question and t.question.kind == "why"]
    assert len(whys) <= MOST_INQUIRIES[depth]
    assert all(later - earlier >= 3 for earlier, later in pairwise(whys))
    for name in FORMATS:
        assert render(state, name)
    spec = render(state, "markdown")
    for statement in state.live:
        assert all(word in spec for word in re.findall(r"[a-z]+", statement.quotation))


@seeded(40)
@given(st.lists(any_action, min_size=15, max_size=40))
def test_no_statement_changes_unless_the_person_edits_it_or_chooses_against_it(sequence):
    player = Player()
    for action in sequence:
        before = player.state
        with suppress(WithmeError):
            player.act(action)
        if isinstance(action, actions.Edit):
            continue
        is_choosing = (
            isinstance(action, actions.Answer) and before.question.check == "pair"
            if before.question
            else False
        )
        exempt = before.question.about if is_choosing else ()
        for old, new in zip(before.statements, player.state.statements, strict=False):
            assert new.text == old.text
            assert old.id in exempt or (new.status, new.rewording) == (old.status, old.rewording)
        numbers = {line.id for line in player.state.requirements}
        assert {line.id for line in before.requirements} <= numbers


typed = st.lists(
    st.tuples(
        st.sampled_from(["", "", "", "- ", "## "]),
        texts,
        st.sampled_from([" ", ", ", ":\n", "\n", "\n\n"]),
    ),
    min_size=1,
    max_size=5,
).map(lambda parts: "".join("".join(part) for part in parts))


@seeded(150)
@given(typed, st.sampled_from(["note", "answer", "read-back", "pair"]))
def test_every_word_typed_ends_in_a_statement_or_an_aside(text, place):
    player = at(place)
    before = player.state
    with suppress(WithmeError):
        player.note(text) if place == "note" else player.say(text)
    state = player.state
    is_a_choice = state.turns[-1].answer != clean(text).strip()
    new = [*state.statements[len(before.statements) :], *state.asides[len(before.asides) :]]
    recorded = " ".join(f"{each.lead_in} {each.text}" for each in new)
    assert is_a_choice or all(word in recorded for word in re.findall(r"[^\W\d_]+", clean(text)))


DENIALS = [
    "can't",
    "cant",
    "cannot",
    "can not",
    "can’t",
    "must not",
    "mustn't",
    "shouldn't",
    "won't",
]


@pytest.mark.parametrize("denial", DENIALS)
def test_equivalent_negations_give_the_same_interview(denial):
    def outcome(words):
        player = Player("A shop for handmade candles")
        player.note("Buyers can cancel a posted order.")
        player.note(f"It {words} take card payments.")
        state = player.note(f"Buyers {words} cancel a posted order.")
        plan = "Buyers can cancel a posted order from their account page."
        return (
            [(s.role, s.reading.strength) for s in state.live],
            {topic.pack for topic in state.topics if topic.weight},
            [conflict.statements for conflict in state.conflicts],
            disagreement(state.live[-1].sentence, read(plan)).kind,
            re.findall(r"FR-\d+|MUST(?: NOT)?", render(state, "spec-kit")),
        )

    assert outcome(denial) == outcome("will not")


@seeded(12)
@given(st.lists(any_action, min_size=8, max_size=25))
def test_resume_and_undo_restore_each_state_exactly(sequence):
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        patch.setenv("WITHME_HOME", home)
        with Workspace() as workspace:
            workspace.packs = built_in_packs()
            session = Session.start(workspace, seed=1)
            name, states = session.state.session_id, [session.state]
            for action in sequence:
                with suppress(WithmeError):
                    session.act(action)
                if session.state.but(notices=()) != states[-1].but(notices=()):
                    states.append(session.state)
                assert Session.resume(workspace, name).state.model_dump() == states[-1].model_dump()
            for earlier in reversed(states[:-1]):
                assert session.undo().model_dump() == earlier.model_dump()
