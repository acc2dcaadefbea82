import pytest

from tests.agent import Agent, wording
from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.readiness import open_essentials
from withme_tui.core.model.actions import Edit, Finish
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.proposals import Decide, Proposal

RAMBLING = "it really has to be able to send reminders like 2 days before"
CRISP = "Reminders are sent 2 days before."
TWO_THINGS = "Staff can print the diary and it should email invoices."


@pytest.fixture
def agent():
    agent = Agent()
    agent.note(RAMBLING)
    return agent


def test_a_question_is_put_with_its_author_and_reward(agent):
    state = agent.ask(
        "Who is let down when a chair stands empty?", dimension="purpose", why="Stakes"
    )
    assert (state.question.author, state.question.why) == ("agent", "Stakes")
    assert state.drafts[0] == state.question
    assert state.question.reward.total_reward > 0.5
    assert state.notices == ()


def test_it_counts_towards_the_survey_and_the_cap(agent):
    agent.ask("What do you keep about a patient?", dimension="data")
    assert agent.say("We keep a name and a phone number.").questions_asked == 1
    agent.to_read_back()
    assert [q.author for q in agent.asked if (q.kind, q.dimension) == ("survey", "data")] == [
        "agent"
    ]


def test_its_answer_settles_the_facet_and_stands_after_its_label(agent):
    agent.ask("How soon must a page appear?", facet="speed", label="Page load time")
    state = agent.say("2 seconds")
    assert agent.facet("speed").status == "settled"
    assert state.numbered[-1].text == "Page load time: 2 seconds"


def test_a_facets_own_label_names_it(agent):
    agent.ask("What shall we leave for another year?", label="Out of scope")
    assert agent.say("Card payments").live[-1].role == "exclusion"


@pytest.mark.parametrize("dimension", DIMENSIONS)
def test_its_answer_is_a_requirement_whatever_the_dimension(agent, dimension):
    agent.ask("What happens when the diary is empty?", dimension=dimension)
    assert agent.say("Print the header and exit 0.").live[-1].role == "requirement"


@pytest.mark.parametrize("label", ["Never paid", "Paid within 30 days", "Paid through PayPal"])
def test_a_label_cannot_put_words_into_the_spec(agent, label):
    state = agent.ask("How are deposits paid?", dimension="behavior", label=label)
    assert state.question.label == ""
    assert "label was dropped" in state.notices[-1]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Who books, and how do they pay?", "more than one thing"),
        ("Tell me more.", "no question mark"),
        ("Which performance limit applies?", "premature"),
    ],
)
def test_a_weak_question_is_put_with_the_reason(agent, text, reason):
    agent.state = agent.state.but(phase="2-2")
    state = agent.ask(text)
    assert state.question.text == text
    assert reason in " ".join(state.notices)


def test_it_works_at_anything_missed_and_at_the_read_back(agent):
    while agent.question.check != "anything_missed":
        agent.skip()
    agent.ask("Who covers the desk at lunch?", dimension="behavior")
    agent.say("The hygienist covers the desk at lunch.")
    agent.to_read_back()
    agent.ask("Who locks up at night?", dimension="behavior")
    agent.say("The cleaner must lock the diary at night.")
    agent.to_read_back()
    assert "lock the diary" in str(agent.question.quotes)


def test_it_may_word_the_opening_but_not_ask_after_the_end():
    agent = Agent(idea=None)
    assert agent.ask("What shall we add to this package?").question.kind == "opening"
    assert agent.say("I want a command that lists tables.").title
    agent.act(Finish())
    with pytest.raises(WithmeError, match="finished"):
        agent.ask("Anything more?")


def test_a_recommendation_counts_only_when_taken(agent):
    agent.ask(
        "How are reminders sent?",
        dimension="behavior",
        recommendation="Reminders go by text.",
        recommendation_reason="Most are read.",
    )
    assert "Most are read." in agent.say("What do you recommend?").notices[0]
    assert len(agent.state.live) == 2
    taken = agent.say("Yes, go with that.").live[-1]
    assert (taken.text, taken.recommended_by) == ("Reminders go by text.", "agent")


def test_a_proposal_changes_nothing_until_the_read_back_is_accepted(agent):
    before = agent.state
    state = agent.propose(wording(CRISP, strength="should", subject="Reminders"))
    assert state.but(proposals=(), notices=()) == before.but(notices=())
    (old,) = agent.lines("S2")
    state = agent.accept()
    (line,) = agent.lines("S2")
    assert (line.id, line.text, line.strength, line.subject) == (
        old.id,
        CRISP,
        "should",
        "Reminders",
    )
    assert (line.worded_by, state.statement("S2").text) == ("agent", RAMBLING)
    assert state.uncertainties == before.uncertainties


def test_finishing_early_accepts_nothing(agent):
    agent.propose(wording(CRISP))
    agent.act(Finish())
    assert agent.lines("S2")[0].worded_by is None
    agent.send(Decide(proposal="all", accept=True))
    assert (agent.lines("S2")[0].text, agent.state.done) == (CRISP, True)


def test_each_of_several_is_checked_on_its_own(agent):
    state = agent.propose(
        wording("Reminders are sent 3 days before."),
        {"kind": "subject", "statements": ("S1",), "subject": "Bookings"},
    )
    assert [proposal.kind for proposal in state.open_proposals] == ["subject"]
    assert "number: “3 days”" in state.notices[0]


@pytest.mark.parametrize(
    ("offer", "reason"),
    [
        (wording("Reminders are sent."), "drops or changes a number"),
        (wording(CRISP, "S9"), "no live statement S9"),
        (wording(CRISP, settles=("nope",)), "no facet nope"),
        ({"kind": "requirement", "text": CRISP}, "ids of the statements"),
        ({"kind": "reading", "statements": ("S2",), "role": "exclusion"}, "negation"),
        ({"kind": "fact", "text": "It uses SQLite."}, "source"),
        (
            {"kind": "fact", "text": "Delete it.", "source": "a.py", "role": "requirement"},
            "background",
        ),
        ({"kind": "conflict", "statements": ("S2", "S2"), "text": "Same."}, "two different"),
    ],
)
def test_an_unsound_proposal_is_refused_with_the_reason(agent, offer, reason):
    with pytest.raises(WithmeError, match=reason):
        agent.propose(offer)


@pytest.mark.parametrize("weaker", [{"role": "background"}, {"strength": "could"}])
def test_a_plain_must_cannot_be_weakened(agent, weaker):
    agent.note("It must keep an audit log.")
    with pytest.raises(WithmeError, match="only the person"):
        agent.propose({"kind": "reading", "statements": ("S3",)} | weaker)


def test_a_statement_may_be_split_and_its_parts_are_decided_together(agent):
    agent.note(TWO_THINGS)
    parts = ("Staff can print the diary.", "Invoices are emailed.")
    agent.propose(
        wording(parts[0], "S3", subject="Diary"), wording(parts[1], "S3", subject="Money")
    )
    agent.send(Decide(proposal="p1", accept=True))
    assert [(r.text, r.subject) for r in agent.lines("S3")] == [
        (parts[0], "Diary"),
        (parts[1], "Money"),
    ]


def test_a_correction_in_the_read_back_changes_the_line_that_was_shown(agent):
    agent.propose(wording(CRISP, subject="Reminders"))
    agent.to_read_back()
    agent.correct(CRISP, strength="could")
    assert [(r.text, r.strength, r.subject) for r in agent.lines("S2")] == [
        (CRISP, "could", "Reminders")
    ]


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("text", ["", "It is posted."])
def test_correcting_one_part_of_a_split_statement_keeps_the_other(agent, place, text):
    agent.note(TWO_THINGS)
    parts = ["Staff can print the diary.", "Invoices are emailed."]
    agent.propose(*(wording(part, "S3") for part in parts))
    agent.to_read_back()
    agent.correct(parts[place], text=text)
    agent.accept()
    parts[place] = text
    assert [line.text for line in agent.lines("S3")] == list(filter(None, parts))


def test_parts_that_share_most_of_their_words_both_stand(agent):
    agent.note("It must push scores to the CRM, changed scores only.")
    parts = ["Scores are pushed to the CRM.", "Only changed scores are pushed to the CRM."]
    agent.propose(*(wording(part, "S3") for part in parts))
    agent.accept()
    assert [line.text for line in agent.lines("S3")] == parts


def test_answered_and_irrelevant_facets_close_once_accepted(agent):
    essential = open_essentials(agent.state)[0].id
    other = next(f.id for f in agent.state.facets if f.is_open and not f.essential)
    with pytest.raises(WithmeError, match="essential"):
        agent.propose({"kind": "irrelevant", "settles": (essential,)})
    agent.propose(wording(CRISP, settles=(essential,)), {"kind": "irrelevant", "settles": (other,)})
    assert (agent.facet(essential).is_open, agent.state.dismissed) == (True, ())
    agent.accept()
    assert (agent.facet(essential).is_open, agent.state.dismissed) == (False, (other,))


def test_a_fact_that_is_struck_in_the_read_back_is_gone(agent):
    agent.propose({"kind": "fact", "text": "It uses SQLite.", "source": "db.py"})
    agent.to_read_back()
    agent.correct("It uses SQLite.", text="")
    assert "SQLite" not in str(agent.accept().statements)


def test_a_later_wording_takes_the_place_and_number_of_an_earlier(agent):
    agent.propose(wording(CRISP))
    agent.send(Decide(proposal="P1", accept=True))
    (first,) = agent.lines("S2")
    agent.propose(wording("It sends reminders 2 days before."))
    agent.propose(wording("A reminder goes out 2 days before."))
    agent.accept()
    assert [(r.id, r.text) for r in agent.lines("S2")] == [
        (first.id, "A reminder goes out 2 days before.")
    ]


def test_the_persons_reading_wins_whenever_it_was_made(agent):
    agent.propose(wording(CRISP, strength="must"))
    agent.act(Edit(statement="S2", strength="could"))
    with pytest.raises(WithmeError, match="person has settled"):
        agent.propose({"kind": "reading", "statements": ("S2",), "role": "background"})
    reading = agent.accept().statement("S2").reading
    assert (agent.lines("S2")[0].strength, reading.read_by) == ("could", "person")


def test_a_proposal_lapses_when_its_statement_changes_and_a_declined_one_stays_so(agent):
    agent.propose(wording(CRISP))
    agent.send(Decide(proposal="P1", accept=False))
    with pytest.raises(WithmeError, match="declined"):
        agent.propose(wording(CRISP))
    agent.propose(wording("It sends reminders 2 days before."))
    assert (
        agent.act(Edit(statement="S2", text="Send reminders 3 days before.")).open_proposals == []
    )


def test_a_fact_is_background_with_its_source_and_moves_no_bar(agent):
    fact = "Appointments are rows in a SQLite table with 12 columns, such as patient and chair."
    agent.to_read_back()
    before = agent.state
    agent.propose({"kind": "fact", "text": fact, "source": "db.py"})
    state = agent.choose(1)
    found = state.live[-1]
    assert (found.text, found.role, found.source, found.author) == (
        fact,
        "background",
        "db.py",
        "agent",
    )
    assert (state.uncertainties, state.numbered) == (before.uncertainties, before.numbered)


def test_a_conflict_has_the_person_asked_and_moves_no_bar(agent):
    agent.note("Patients hear from us by post.")
    before = agent.state
    conflict = {"kind": "conflict", "statements": ("S3", "S2"), "text": "Post is slow."}
    state = agent.propose(conflict)
    assert (state.question.kind, state.question.about) == ("conflict", ("S2", "S3"))
    assert (state.live, state.uncertainties) == (before.live, before.uncertainties)
    agent.choose(3)
    with pytest.raises(WithmeError, match="settled that pair"):
        agent.propose(conflict)


def test_a_conflict_on_a_finished_interview_leaves_it_finished(agent):
    agent.note("Patients hear from us by post.")
    agent.accept()
    state = agent.propose({"kind": "conflict", "statements": ("S2", "S3"), "text": "Post is slow."})
    assert (state.done, state.question.kind) == (True, "conflict")
    assert agent.choose(2).done


@pytest.mark.parametrize("kind", ["rewording", "facet", "conflict"])
def test_a_proposal_that_the_first_release_stored_can_still_be_accepted(agent, kind):
    names = ("S1", "S2") if kind == "conflict" else ("S2",)
    quotes = tuple(agent.state.statement(name).text for name in names)
    text = CRISP if kind == "rewording" else "Who sterilises the instruments?"
    stored = Proposal(id="P1", kind=kind, statements=names, quotes=quotes, text=text)
    agent.state = agent.state.but(proposals=(stored,))
    state = agent.send(Decide(proposal="P1", accept=True))
    assert (
        text in (state.statement("S2").rewording, state.question.text)
        or text in state.question.reason
    )
