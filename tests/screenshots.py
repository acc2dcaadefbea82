"""Regenerate assets/*.svg from a real interview: `python -m tests.screenshots`."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from tests.ui.driving import LARGE, SMALL, opened
from tests.ui.score.picture import photograph_score
from tests.ui.stats.picture import photograph_stats
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.spec.formats import render

ASSETS = Path(__file__).parents[1] / "assets"
EXAMPLE = ASSETS.parent / "docs" / "example-spec.md"
PICTURED_AFTER = 5
IDEA = "A booking tool for our physio clinic, so that the front desk stops double-booking rooms."
# What the clinic's owner says, by the last part of the facet's id or by the kind of question.
KNOWN = {
    "problem": "We use a paper diary, and about 3 slots a week clash.",
    "users": "Our two receptionists, all day. Patients only get text messages.",
    "today": "The diary sits at the front desk, and whoever answers the phone writes in it.",
    "priority": "No clashes. A simple screen matters more than reports.",
    "out_of_scope": "No online payments in the first version.",
    "details": "Each appointment has a patient, a therapist, a room and a start time.",
    "record": "Only the injury and the referring doctor. Treatment notes stay on paper.",
    "source": "Receptionists type it in while the patient is on the phone.",
    "output": "A printed day sheet for each therapist, as a PDF.",
    "volume": "About 1,200 appointments a month, across 4 therapists.",
    "sensitive": "Only staff may see patient names and phone numbers.",
    "functions": "Receptionists find a free slot and book it.",
    "results": "The time, the therapist and the room.",
    "finding": "By therapist and by day, with the earliest slot first.",
    "flow": "When a patient calls, the receptionist picks a free slot and confirms it.",
    "double_booking": "The first one wins, and the other is offered the next free slot.",
    "cancellation": "Patients can cancel by phone up to 24 hours before.",
    "availability": "Weekdays, and Saturday mornings.",
    "confirmation": "Send a reminder by SMS at 9 am the day before.",
    "events": "A new booking, a change or a cancellation sends the patient a text.",
    "urgent": "The receptionist calls a therapist to the phone straight away.",
    "platform": "In Chrome, on the front desk PC and one iPad.",
    "speed": "Free slots must show within 2 seconds, because the patient is waiting.",
    "integrations": "None.",
    "budget": "Under £50 a month.",
    "success": "A month with no clashes, and 50% less time on the phone.",
    "example": "When Room 2 is taken at 10:00, then it is not offered again for 10:00.",
    "never": "It must never put two patients in one room at the same time.",
    "harm": "It must never give medical advice or show one patient another's details.",
    "trade_off": "I would give up the reminders to keep it simple for the front desk.",
    "affected": "Older patients without a mobile could miss out, so we will still phone them.",
    "assumptions": "I am assuming that the therapists will stop keeping their own diaries.",
    "rethink": "If clashes go on after a month, I would look again at how we share rooms.",
    "why": "Because a patient in pain who is sent home loses trust in us.",
    "time_zones": "Everyone is in the UK.",
    "access": "Only the receptionists and the patient's own therapist.",
    "risks": "I worry that the therapists will keep their own diaries on the side.",
    "errors": "If the internet drops, the front desk must still see today's list.",
    "caseload": "About 900 patients, with 1,200 appointments a month.",
    "missed": "No.",
}


def answer_to(session, unsaid):
    question = session.state.question
    if question.choices:
        return "3" if question.kind == "conflict" else "1"
    topic = "why" if question.kind == "why" else re.split("[.:]", question.facet)[-1]
    if topic not in unsaid and (facet := session.workspace.packs.facet(question.facet)):
        topic = facet.covers
    return unsaid.pop(topic, "No preference.")


def save(person, name):
    # Rich's font comes from the web, which an <img> may not reach. These are on most systems,
    # and at this size they fill Rich's cells exactly.
    svg = re.sub(r"@font-face \{.*?\}", "", person.app.export_screenshot(), flags=re.DOTALL)
    svg = svg.replace("Fira Code", "Menlo, DejaVu Sans Mono, Consolas")
    svg = svg.replace("font-size: 20px", "font-size: 20.26px")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (ASSETS / f"{name}.svg").write_text(re.sub(r"terminal-\d+", "withme", svg), "utf-8")


async def photograph(workspace):
    session, unsaid = Session.start(workspace, idea=IDEA, seed=1), dict(KNOWN)
    async with opened(session, LARGE) as person:
        for _ in range(PICTURED_AFTER):
            await person.say(answer_to(session, unsaid))
        save(person, "interview")
        await person.press("ctrl+l")
        await person.write("Can you give an example of how a sick day is handled?")
        save(person, "drafts")
        await person.press("escape")
        person.app.action_switch_theme()
        await person.pilot.resize_terminal(*SMALL)
        await person.wait()
        save(person, "interview-small")
        person.app.action_switch_theme()
        await person.pilot.resize_terminal(110, 40)
        while session.state.question:
            await person.say(answer_to(session, unsaid))
        await person.until("Summary")
        save(person, "spec")
    EXAMPLE.write_text(render(session.state, "markdown"), "utf-8")


def main():
    ASSETS.mkdir(exist_ok=True)
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as home:
        os.environ["WITHME_HOME"] = home
        with Workspace() as workspace:
            asyncio.run(photograph(workspace))
        asyncio.run(photograph_score(save))
        asyncio.run(photograph_stats(save))


if __name__ == "__main__":
    main()
