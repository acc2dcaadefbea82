"""Answers to score, and a spec to compare them with."""

import json
import tomllib

from tests.samples import CASES, rows
from withme_tui.core.dharma.qualities import QUALITIES
from withme_tui.core.interview.requirements import with_requirements
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Reading, Statement

ANSWERS = rows("answers.jsonl")
MORE_ANSWERS = tomllib.loads((CASES / "more_answers.toml").read_text("utf-8"))["cases"]

POOR = "Use Postgres and ship it on Monday."
MIDDLING = f"{POOR} I'm assuming the clinic has one front desk."
EXCELLENT = """I'm assuming the clinic has one front desk, and I haven't seen your diary.
My first thought was online booking, but that skips the triage that receptionists do by phone.
If no-shows stay above a tenth, I'd drop text reminders and try deposits.
Treat the ten-minute slot as a starting guess, and review the timetable after three months.
Shorter slots cut the waiting list at the cost of rushed appointments.
Late running and missed visits feed each other, so you don't have to choose which to fix.
Patients who can't read texts could be shut out, so keep the phone line.
Ask the receptionists before switching, because they absorb the cost of every mistake."""


def step(content=POOR, decision="continue", own=0.8):
    dharma = dict.fromkeys(QUALITIES, own) | {"rationale": "I was careful."}
    return {"title": "A plan", "content": content, "dharma": dharma, "nextStep": decision}


def step_json(*arguments, **options):
    return json.dumps(step(*arguments, **options))


def interview(*texts, excluding=(), background=(), source=""):
    """A finished reading of these requirements, so that no test depends on how roles are heard."""
    roles = {"requirement": texts, "exclusion": excluding, "background": background}
    said = [(role, text) for role, group in roles.items() for text in group]
    statements = tuple(
        Statement(
            id=f"S{n}",
            text=text,
            turn=n,
            source=source,
            reading=Reading(dimension="data", facet="", role=role),
        )
        for n, (role, text) in enumerate(said, 1)
    )
    moment = "2026-03-01T09:00:00.000Z"
    return with_requirements(Interview(session_id=moment, started_at=moment, statements=statements))
