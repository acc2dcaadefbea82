import json
import threading

import pytest

from tests.llm_server import FAULTS, KEY, held, refuses, says, stalls, until
from withme_tui.core.app.session import Session
from withme_tui.core.assist import assistant
from withme_tui.core.model.actions import Answer, Attach, Edit, Finish, Note, Pick, Skip
from withme_tui.core.model.facts import Fact

IDEA = "I want a booking system for our dental clinic."
SHARP = "Which specific mishap with dental appointments would you stop first?"
SHARPER = "Which specific details does a hygienist read before seeing someone?"
RAMBLING = "it really has to be able to send reminders like 2 days before, you know"
CRISP = "It must send reminders 2 days before."


def draft(question):
    return says({"question": question, "ideas": ["no-shows", "double bookings"]})


def helped(workspace, idea=IDEA):
    session = Session.start(workspace, idea, seed=1)
    session.enlist()
    return session


def settled(session):
    until(lambda: not session.assistant.is_active)
    return session.take_help()


def by_model(state):
    return [question.text for question in state.drafts if question.author == "model"]


def test_a_late_draft_joins_the_end_of_the_list_and_the_question_stays(server, open_workspace):
    server.on("draft", draft(SHARP))
    session = helped(open_workspace())
    before, after = session.state, settled(session)
    assert after.question == before.question
    assert after.drafts[:-1] == before.drafts
    assert by_model(after) == [SHARP]
    assert after.drafts[-1].reward.total_reward > 0.5
    assert session.act(Pick(draft=len(after.drafts))).question.ideas[0] == "no-shows"
    assert Session.resume(session.workspace).state == session.state


def test_a_draft_made_ahead_is_the_next_question_at_once(server, open_workspace):
    server.on("draft", draft(SHARP), draft(SHARPER))
    session = helped(open_workspace())
    settled(session)
    server.on("*", stalls())
    server.on("draft", stalls())
    question = session.act(Skip()).question
    assert (question.text, question.author) == (SHARPER, "model")


def test_the_wait_setting_lets_the_model_word_the_question(server, open_workspace):
    server.on("draft", draft(SHARP))
    assert helped(open_workspace(WITHME_LLM_WAIT=30)).state.question.text == SHARP


def test_waiting_ends_with_the_offline_question(server, open_workspace):
    server.on("*", stalls())
    told = []
    state = helped(open_workspace(WITHME_LLM_WAIT=0.05)).act(Skip(), told.append)
    assert state.question.author == "withme"
    assert told == ["Waiting up to 0.05 s for the model…"]


def test_work_for_a_turn_that_has_passed_is_dropped(server, open_workspace):
    gate = threading.Event()
    server.on("draft", held(draft(SHARP), gate), says({}))
    session = helped(open_workspace())
    until(lambda: server.received)
    session.act(Skip())
    gate.set()
    assert by_model(settled(session)) == []


def test_work_that_rests_on_a_removed_statement_is_dropped(server, open_workspace):
    server.on("draft", draft(SHARP))
    session = Session.start(open_workspace(), IDEA)
    session.act(Note(text="Reminders go out by text message."))
    session.enlist()
    until(lambda: not session.assistant.is_active)
    server.on("draft", says({}))
    session.undo()
    session.act(Note(text="Reminders go out by post."))
    assert by_model(settled(session)) == []


def test_a_bad_draft_is_refined_twice_at_most(server, open_workspace):
    server.on("draft", draft("Tell me more."), draft("Who? And why?"), draft("word " * 30 + "?"))
    server.on("reading", stalls())
    session = helped(open_workspace(WITHME_LLM_WAIT=30))
    until(lambda: server.asked("reading"))
    lengths = [len(request.body["messages"]) for request in server.asked("draft")]
    assert lengths[:4] == [2, 4, 6, 2]
    assert "question mark" in server.received[1].body["messages"][-1]["content"]
    assert by_model(session.take_help()) == []


def test_a_refined_draft_is_used(server, open_workspace):
    server.on("draft", draft("Tell me more."), draft(SHARP))
    assert by_model(settled(helped(open_workspace()))) == [SHARP]


def test_undo_takes_back_the_persons_action_and_not_the_models(server, open_workspace):
    server.on("draft", draft(SHARP), draft(SHARPER))
    session = helped(open_workspace())
    before = settled(session)
    session.act(Answer(text="Patients forget their appointments."))
    assert by_model(settled(session))
    assert session.undo() == before


def test_a_why_question_gets_the_directive_and_its_answer_yields_traits(server, open_workspace):
    inquiry = "What did that specific double booking cost you?"
    server.on("prose", says(f"That sounds painful. {inquiry}"))
    trait = {"kind": "value", "text": "Keeps promises", "quotation": "never let a patient down"}
    invented = trait | {"quotation": "I adore dentistry", "confidence": 1}
    server.on("traits", says({"traits": [invented, trait | {"confidence": 0.9}]}))
    session = helped(open_workspace(WITHME_LLM_WAIT=30))
    state = session.act(Answer(text="I am so frustrated with the double bookings."))
    assert "CURIOSITY DIRECTIVE" in server.asked("prose")[0].body["messages"][0]["content"]
    assert (state.question.text, state.question.kind) == (inquiry, "why")
    assert state.curiosity.awaiting
    session.act(Answer(text="Because we never let a patient down."))
    state = settled(session)
    assert [(t.text, t.author, t.confidence) for t in state.traits] == [
        ("Keeps promises", "model", 0.9)
    ]
    assert not state.curiosity.awaiting


def test_a_reply_with_no_inquiry_leaves_the_offline_wording(server, open_workspace):
    server.on("prose", says("That sounds painful."))
    session = helped(open_workspace(WITHME_LLM_WAIT=30))
    question = session.act(Answer(text="I am so frustrated with the double bookings.")).question
    assert (question.kind, question.author) == ("why", "withme")


def test_a_rewording_waits_for_a_yes_which_undo_takes_back(server, open_workspace):
    server.on("reading", says({"rewordings": [{"statement": "S2", "text": CRISP}]}))
    session = helped(open_workspace())
    session.act(Note(text=RAMBLING))
    proposed = settled(session)
    assert proposed.statement("S2").rewording == ""
    accepted = session.decide("p1", True)
    assert (accepted.statement("S2").text, accepted.statement("S2").rewording) == (RAMBLING, CRISP)
    assert accepted.uncertainties == proposed.uncertainties
    assert session.undo() == proposed


def test_a_foreign_statement_is_glossed_and_keeps_its_words(server, open_workspace):
    said, english = "Los clientes reservan por teléfono.", "Customers book appointments by phone."
    server.on("glosses", says({"glosses": [{"statement": "S1", "english": english}]}))
    session = helped(open_workspace(), said)
    question, state = session.state.question, settled(session)
    assert (state.live[0].text, state.live[0].gloss) == (said, english)
    assert state.topics
    assert state.question == question


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_gives_one_notice_and_the_interview_goes_on(
    server, open_workspace, monkeypatch, home, name
):
    behaviour, words = FAULTS[name]
    monkeypatch.setattr(assistant, "FIRST_PAUSE", 0)
    server.on("*", behaviour)
    timeout = 0.2 if "sent nothing" in words else 30
    workspace = open_workspace(WITHME_LLM_TIMEOUT=timeout, WITHME_CURIOSITY=False)
    session = helped(workspace)
    for answer in ("Patients forget appointments.", "We keep names and phone numbers."):
        settled(session)
        session.act(Answer(text=answer))
    settled(session)
    (notice,) = workspace.take_notices()
    assert words in notice
    assert notice.endswith("The interview goes on without the model.")
    assert len(Session.resume(workspace).state.live) == 3
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert KEY.encode() not in stored + notice.encode()
    assert len(server.received) == (1 if name in ("401", "404", "429") else 3)


def test_a_refused_connection_gives_one_notice(closed_port, open_workspace):
    session = helped(open_workspace())
    settled(session)
    assert session.act(Skip()).question
    assert ["refused" in notice for notice in session.workspace.take_notices()] == [True]
    assert session.assistant.status.activity == "paused"


def test_help_resumes_after_a_fault_has_passed(server, open_workspace, monkeypatch):
    monkeypatch.setattr(assistant, "FIRST_PAUSE", 0)
    server.on("draft", refuses(500), draft(SHARPER))
    session = helped(open_workspace())
    settled(session)
    session.act(Skip())
    assert by_model(settled(session)) == [SHARPER]
    assert session.assistant.status.activity == "idle"


def test_a_server_that_never_answers_holds_up_no_turn_and_is_hung_up_on(server, open_workspace):
    server.on("*", stalls())
    session = helped(open_workspace(WITHME_LLM_TIMEOUT=600))
    until(lambda: server.received)
    for _ in range(3):
        session.act(Skip())
    assert session.assistant.status.activity == "sending"
    assert session.act(Finish()).done
    assert server.hung_up.wait(30)


def with_references(workspace):
    session = Session.start(workspace, ask_references=True, seed=1)
    facts = ("Zookeepers book 40 enclosures a day.", "Invoices are paid by card at checkout.")
    session.act(Attach(facts=tuple(Fact(text=text, source="secret-plan.md") for text in facts)))
    session.enlist()
    session.act(Answer(choice=1))
    session.act(Answer(text="A small tool for our team."))
    return session


def test_nothing_from_references_is_sent_without_consent(server, open_workspace):
    session = with_references(open_workspace())
    session.act(Note(text="Actually, make that 50 a day."))
    session.act(Edit(statement="S2", text="Invoices are paid by cheque at checkout."))
    while not session.state.done and session.state.question.kind != "validation":
        settled(session)
        session.act(Skip())
    sent = json.dumps([request.body for request in server.received]).lower()
    assert "small tool" in sent
    assert "zookeeper" in str([turn.question for turn in session.state.turns]).lower()
    for word in ("zookeeper", "enclosure", "invoice", "checkout", "secret-plan"):
        assert word not in sent


def test_references_are_sent_once_the_person_consents(server, open_workspace):
    session = with_references(open_workspace())
    settled(session)
    assert session.assistant.status.withheld == 2
    session.share_references(True)
    settled(session)
    assert "Zookeepers" in server.received[-1].text
    assert session.assistant.status.withheld == 0


def test_a_typed_secret_is_not_sent(server, open_workspace):
    settled(helped(open_workspace(), f"{IDEA} The admin password is hunter2."))
    assert server.received
    assert "hunter2" not in json.dumps(server.received)
