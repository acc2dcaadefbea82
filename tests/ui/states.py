"""Fixed interviews, so that what is drawn does not change when the packs do."""

from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Curiosity, FacetState, Question
from withme_tui.core.model.scores import Evidence
from withme_tui.core.model.statements import Statement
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
_DRAFTS = [
    "What should happen when two receptionists book the same slot?",
    "Can you give an example of a late cancellation?",
    "Are patients reminded of an appointment?",
]


def opening():
    question = Question(text="What do you want to build?", kind="opening", dimension="purpose")
    return Interview(session_id=AT, started_at=AT, phase="1", question=question)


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
                dimension=dimension,
                facet=label,
                turn=number,
                label=label,
                section=section,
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


def conflict():
    question = Question(
        text="These two seem to disagree. Which one holds?",
        kind="conflict",
        quotes=("Appointments last 30 minutes.", "Appointments last 45 minutes."),
        choices=("Keep the earlier", "Keep the later", "Both hold"),
    )
    return midway().but(phase="2-3", question=question, drafts=())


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
        facets=tuple(facet.but(label=AWKWARD) for facet in state.facets),
    )


def _facet(label, dimension, question, status="open"):
    return FacetState(
        id=label, label=label, dimension=dimension, importance=4, question=question, status=status
    )
