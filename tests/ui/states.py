"""Fixed interviews, so that what is drawn does not change when the packs do."""

from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.interview import FORMAT, Interview
from withme_tui.core.model.proposals import Proposal
from withme_tui.core.model.questions import Curiosity, FacetState, Question
from withme_tui.core.model.requirements import OpenQuestion, Requirement
from withme_tui.core.model.scores import Evidence
from withme_tui.core.model.statements import Aside, Reading, Statement
from withme_tui.core.model.turns import Turn
from withme_tui.core.scoring.reward import reward

AT = "2026-03-02T10:30:00.000Z"
AWKWARD = "[/bold] list[str] [TODO] [@click=app.quit]x[/] 🙂 日本語"

_SAID = [
    ("What do you want to build?", "Online booking for our physio clinic.", "purpose", 0.5),
    ("Who will use it day to day?", "Our two receptionists.", "purpose", 0.2),
    ("What does each appointment need?", "Patient, therapist, room and time.", "data", 0.4),
    ("How is a booking made today?", "By phone, into a paper diary.", "behavior", 0.5),
]
_SECTIONS = {"purpose": "context", "data": "data", "behavior": "functional"}
_LABELS = ["The idea", "Users", "Records", "Main flow"]
_SUBJECTS = ["People", "People", "Appointments", "Appointments"]
_DRAFTS = [
    "What should happen when two receptionists book the same slot?",
    "Can you give an example of a late cancellation?",
    "Are patients reminded of an appointment?",
]


def opening():
    question = Question(text="What do you want to build?", kind="opening", dimension="purpose")
    return Interview(format=FORMAT, session_id=AT, started_at=AT, phase="1", question=question)


def midway():
    levels = dict.fromkeys(DIMENSIONS, 1.0)
    turns, statements, facets = [], [], []
    for number, (asked, answer, dimension, level) in enumerate(_SAID, 1):
        before, levels = levels, {**levels, dimension: level}
        label, section = _LABELS[number - 1], _SECTIONS[dimension]
        statements.append(
            Statement(
                id=f"S{number}",
                text=answer,
                turn=number,
                reading=Reading(dimension=dimension, facet=label, label=label, section=section),
            )
        )
        facets.append(_facet(label, dimension, asked, "settled"))
        turns.append(
            Turn(
                number=number,
                at=AT,
                phase="2-1",
                question=Question(text=asked, kind="survey" if number > 1 else "opening"),
                answer=answer,
                reply="statement",
                statements=(f"S{number}",),
                before=before,
                after=levels,
                reward=reward(asked, before, dimension=dimension, answer_words=6),
            )
        )
    facets += [
        _facet("Double booking", "behavior", _DRAFTS[0]),
        _facet("Devices", "constraints", "Which devices must it run on?"),
        _facet("Success", "quality", "How will you know that it works?"),
    ]
    drafts = tuple(
        Question(
            text=text,
            kind="probe",
            dimension="behavior",
            importance=5 - index,
            reason="Asked because you mentioned booking.",
            ideas=("first one wins", "warn and allow", "waiting list"),
            reward=reward(text, levels, dimension="behavior"),
        )
        for index, text in enumerate(_DRAFTS)
    )
    return opening().but(
        title="Clinic booking",
        phase="2-2",
        question=drafts[0],
        drafts=drafts,
        turns=tuple(turns),
        statements=tuple(statements),
        requirements=_numbered(statements),
        clear=("purpose",),
        facets=tuple(facets),
        uncertainties=levels,
        evidence={"behavior": Evidence(answered=True, words=6)},
        dharma=(0.12, 0.25, 0.31, 0.44),
        dharma_scores={
            "mindfulness": 0.5,
            "emptiness": 0.3,
            "nonDuality": 0.26,
            "boundlessCare": 0.7,
        },
        curiosity=Curiosity(level=0.82, inquiries=1, trigger="decision"),
    )


def conflict(kind="conflict"):
    state = midway()
    pair = ("Appointments last 30 minutes.", "Appointments last 45 minutes.")
    question = Question(
        text="Earlier: “{}”\nLater: “{}”\nWhich one holds?".format(*pair),
        kind="conflict" if kind == "conflict" else "gap",
        check="pair",
        about=("S3", "S4"),
        quotes=pair,
        choices=("Keep the earlier", "Keep the later", "Both hold"),
    )
    state = state.revised(*(s.but(text=t) for s, t in zip(state.statements[2:], pair, strict=True)))
    conflicts = (Conflict(statements=question.about, reason="", kind=kind),)
    return state.but(phase="2-3", question=question, drafts=(), conflicts=conflicts)


def with_aside():
    return midway().but(asides=(Aside(id="A1", text="Pass.", turn=4, kind="non_answer"),))


def validation():
    """In order: R4, which is doubtful; R1, R2, R3, in proposed words; a question; an aside."""
    state = with_aside()
    question = Question(
        text="Is this right?", kind="validation", choices=("Yes", "Correct it", "Go deeper")
    )
    proposal = Proposal(
        id="P1",
        kind="requirement",
        role="requirement",
        statements=("S3",),
        quotes=(state.statement("S3").text,),
        text="An appointment has a patient, a therapist, a room and a time.",
    )
    return state.revised(state.statement("S4").reread(doubt="This may describe today.")).but(
        phase="4",
        question=question,
        drafts=(),
        proposals=(proposal,),
        open_questions=(OpenQuestion(id="Devices", text="Which devices must it run on?"),),
    )


def facts():
    found = (
        Fact(text="Rooms are booked on paper.", source="brief.md", role="background"),
        Fact(text="Date: 2 March", source="brief.md", ticked=False),
        Fact(text="Show free slots.", source="brief.md", role="requirement", strength="must"),
        Fact(text="Send reminders.", source="brief.md", role="requirement", strength="could"),
        Fact(text="Card payments", source="brief.md", role="exclusion"),
    )
    question = Question(text="Are these right?", kind="references", choices=("Yes", "No"))
    return opening().but(phase="0", question=question, proposed_facts=found)


def finished():
    return midway().but(phase="5", completed_at=AT, question=None, drafts=())


def awkward():
    """Text that looks like markup, in every place that shows text from outside."""
    state = midway()
    texts = {"text": AWKWARD, "reason": AWKWARD}
    lists = dict.fromkeys(("ideas", "quotes", "choices"), (AWKWARD,))
    question = state.question.but(**texts, **lists)
    return state.but(
        title=AWKWARD,
        question=question,
        drafts=(question,),
        notices=(AWKWARD,),
        turns=tuple(turn.but(answer=AWKWARD, question=question) for turn in state.turns),
        statements=tuple(s.but(text=AWKWARD).reread(label=AWKWARD) for s in state.statements),
        requirements=tuple(r.but(text=AWKWARD, subject=AWKWARD) for r in state.requirements),
        facets=tuple(facet.but(label=AWKWARD) for facet in state.facets),
    )


def _numbered(statements):
    return tuple(
        Requirement(id=f"R{s.turn}", text=s.text, statements=(s.id,), subject=subject)
        for s, subject in zip(statements, _SUBJECTS, strict=True)
    )


def _facet(label, dimension, question, status="open"):
    return FacetState(
        id=label, label=label, dimension=dimension, importance=4, question=question, status=status
    )
