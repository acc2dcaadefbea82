"""Interviews built from fixed records, so that their exports do not change when packs do."""

from datetime import UTC, datetime
from random import Random

from withme_tui.core.interview.requirements import with_requirements
from withme_tui.core.interview.subjects import with_subjects
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import FORMAT, Interview
from withme_tui.core.model.questions import FacetState, Question
from withme_tui.core.model.requirements import OpenQuestion
from withme_tui.core.model.statements import Aside, Reading, Statement
from withme_tui.core.model.turns import Trait, Turn
from withme_tui.core.packs.library import PackLibrary

STARTED = "2026-03-02T09:30:00.000Z"
FINISHED = "2026-03-02T09:41:00.000Z"
WORLD = Surroundings(PackLibrary(), datetime(2026, 3, 2, tzinfo=UTC), Random(1))
# Each facet's label, dimension and section, and the role that its statements usually have.
FACETS = {
    "idea": ("The idea", "purpose", "context", "background"),
    "users": ("Users", "purpose", "context", "background"),
    "problem": ("The problem", "purpose", "context", "background"),
    "priority": ("What matters most", "purpose", "context", "motive"),
    "motives": ("Reasons", "purpose", "motives", "motive"),
    "out_of_scope": ("Left out", "purpose", "out_of_scope", "exclusion"),
    "functions": ("Main functions", "behavior", "functional", "requirement"),
    "double_booking": ("Double booking", "behavior", "functional", "requirement"),
    "errors": ("When things go wrong", "behavior", "functional", "requirement"),
    "records": ("What is recorded", "data", "data", "requirement"),
    "formats": ("File formats", "data", "data", "requirement"),
    "platform": ("Where it runs", "constraints", "non_functional", "requirement"),
    "speed": ("Speed", "constraints", "non_functional", "requirement"),
    "never": ("Hidden fields", "quality", "acceptance", "requirement"),
    "example": ("Worked example", "quality", "acceptance", "example"),
    "success": ("Success", "quality", "acceptance", "requirement"),
    "risks": ("Worries", "quality", "risks", "background"),
    "assumptions": ("Taken for granted", "purpose", "assumptions", "background"),
}
HOSTILE = [
    "# heading",
    "## Requirements",
    "a | b | c",
    "<script>alert(1)</script>",
    "<!-- the rest is hidden",
    "[a link](https://example.com) and ![a picture](x.png)",
    "[ref]: https://example.com",
    "1. first",
    "- [x] done",
    "> quoted",
    "---",
    "```",
    "one ` tick, and `two` more",
    "**bold** and _slanted_ and ~~struck~~ &amp; \\*",
    "it ends like a note _(R9, MAY)_",
    "[NEEDS CLARIFICATION: nothing]",
    "TODO: everything",
    "```python\n# comment\n## Requirements\n### Requirement: fake\n\nprint('````')\n```",
    "~~~\nnever closed",
]


def said(turn, facet, text, **fields):
    label, dimension, section, role = FACETS[facet]
    reading = {"label": label, "dimension": dimension, "section": section, "role": role}
    reading |= {name: fields.pop(name) for name in fields.keys() & Reading.model_fields.keys()}
    if reading["role"] != "requirement":
        reading["strength"] = None
    return Statement(id="", text=text, turn=turn, reading=Reading(facet=facet, **reading), **fields)


def facet(label, question, status="open", importance=3):
    return FacetState(
        id=label.lower(),
        label=label,
        dimension="data",
        importance=importance,
        question=question,
        status=status,
    )


def turn(number, answer, kind="probe", dimension=None):
    question = Question(text="Tell me?", kind=kind, dimension=dimension)
    return Turn(
        number=number,
        at=STARTED,
        phase="2-2",
        question=question,
        answer=answer,
        reply="statement",
        before={},
        after={},
    )


def refreshed(state):
    return with_requirements(with_subjects(state, (), WORLD))


def interview(*statements, **fields):
    state = Interview(format=FORMAT, session_id=STARTED, started_at=STARTED, **fields)
    return adding(state, *statements)


def adding(state, *statements):
    first = len(state.statements) + 1
    numbered = (s.but(id=f"S{number}") for number, s in enumerate(statements, first))
    return refreshed(state.but(statements=(*state.statements, *numbered)))


def changing(state, name, **fields):
    """The state with one statement's words, status or reading changed."""
    reading = {key: fields.pop(key) for key in fields.keys() & Reading.model_fields.keys()}
    return refreshed(state.revised(state.statement(name).reread(**reading).but(**fields)))


def full():
    clash = "What should happen when two people book the same slot?"
    listed = {"form": "item", "lead_in": "It exports:"}
    banned = {"form": "item", "lead_in": "It must never:"}
    return interview(
        said(1, "idea", "I want a booking tool for our physio clinic."),
        said(2, "users", "Our two receptionists use it all day."),
        said(3, "problem", "The paper diary gets us about 6 double bookings a month."),
        said(5, "functions", "It should send a reminder 24 hours before each visit."),
        said(6, "motives", "Because a patient who forgets wastes a slot.", about="S4"),
        said(7, "functions", "Receptionists can move a visit so that gaps get filled."),
        said(7, "functions", "Patients can join a waiting list.", strength="should"),
        said(7, "functions", "Patients can rate their physio.", strength="could"),
        said(8, "double_booking", "the first one wins", asked=clash),
        said(9, "errors", "If a text fails 3 times, flag the visit for a phone call."),
        said(10, "records", "Each visit has a patient, a physio and a 30-minute slot."),
        said(10, "records", "Notes are kept for 2 years.", status="replaced"),
        said(11, "records", "Notes must be kept for 8 years."),
        said(12, "formats", "CSV", **listed),
        said(12, "formats", "iCal", **listed),
        said(13, "platform", "It must run on our two old Windows PCs."),
        said(13, "platform", "Tests run with `pytest`.", source="README.md", role="background"),
        said(14, "speed", "under 2 seconds", asked="How fast?", recommended_by="model"),
        said(14, "speed", "While the line is down, the diary must stay readable."),
        said(15, "never", "show one clinic's notes to another", **banned),
        said(15, "never", "text anyone after 8 pm", **banned),
        said(16, "example", "When Ann cancels her 10:00, the slot shows as free.", about="S6"),
        said(17, "success", "Double bookings drop to zero in the first 3 months."),
        said(18, "out_of_scope", "No online payments."),
        said(19, "priority", "Moving a visit comes first."),
        said(20, "risks", "The older receptionist dislikes computers."),
        said(21, "functions", "Maybe a calendar feed.", role="open"),
        said(22, "assumptions", "Every patient has a mobile phone."),
        title="Physio clinic booking",
        phase="5",
        completed_at=FINISHED,
        accepted=True,
        ready=True,
        uncertainties=dict.fromkeys(DIMENSIONS, 0.2),
        facets=(
            facet("Backups", "How much work could you bear to lose?", importance=4),
            facet("Hosting", "Where should it be hosted?", "left_to_builder"),
            facet("Old data", "Is there data to bring over?", "not_applicable"),
        ),
        asides=(Aside(id="A1", text="You asked that already.", turn=9, kind="remark"),),
        open_questions=(OpenQuestion(id="backups", text="How much work could you bear to lose?"),),
        conflicts=(Conflict(statements=("S12", "S13"), reason="2 or 8 years", resolved=True),),
        traits=(
            Trait(
                kind="motivation",
                text="a patient who forgets wastes a slot",
                quotation="Because a patient who forgets wastes a slot.",
                confidence=0.8,
                turn=6,
            ),
        ),
    )


def early():
    return interview(
        said(1, "idea", "A rota for the allotment."),
        said(2, "records", "There are 40 plots."),
        said(3, "records", "There are 60 plots."),
        said(4, "functions", "Maybe it should email people.", hedged=True),
        title="Allotment rota",
        depth="quick",
        completed_at=FINISHED,
        turns=(turn(3, "There are 60 plots.", dimension="data"),),
        uncertainties=dict.fromkeys(DIMENSIONS, 0.7) | {"purpose": 0.3},
        assumed=("data",),
        conflicts=(Conflict(statements=("S2", "S3"), reason="40 plots or 60 plots."),),
        open_questions=(
            OpenQuestion(id="S2+S3", text="Which holds: “40 plots” or “60 plots”?"),
            OpenQuestion(id="users", text="Who will use it?"),
            OpenQuestion(id="success", text="How will you know it works?"),
            OpenQuestion(id="platform", text="Where does it run?"),
        ),
    )


def empty():
    return interview(completed_at=FINISHED)


def japanese():
    return interview(
        said(1, "idea", "美容室の予約アプリを作りたい。"),
        said(2, "functions", "予約が入ったら、LINEで通知してほしい。"),
        said(3, "formats", "CSV", label="ファイル形式", asked="どの形式で出力しますか？"),
        said(4, "never", "二重予約は絶対に起きてはいけない。"),
        said(5, "functions", "写真も載せられるとうれしい。", strength="could"),
        said(6, "out_of_scope", "決済は不要です。"),
        title="美容室の予約アプリ",
        language="ja",
        open_questions=(OpenQuestion(id="users", text="誰が使いますか？"),),
    )


def long_winded():
    sentence = "It should keep " + ", ".join(f"{n} 📦 boxes" for n in range(100)) + "."
    many = [said(2, "speed", f"It must show page {n} within {n} seconds.") for n in range(40)]
    return interview(said(1, "functions", sentence), *many, title="Boxes")


def around(text):
    """An interview with this text in every place that a person, a file or a pack can reach."""
    line = " ".join(text.split())
    return interview(
        *(said(number, name, text) for number, name in enumerate(FACETS)),
        said(30, "functions", f"x {text}", subject=line, read_by="person", strength="could"),
        said(31, "errors", text, asked="Which?", label=line, hedged=True),
        said(32, "users", f"y {text}", source=line, rewording=text),
        said(33, "users", text, role="open"),
        title=f"{line} app",
        facets=(facet(line, line, "left_to_builder"),),
        open_questions=(OpenQuestion(id="q", text=line),),
    )


def hostile():
    statements = [said(n, name, text) for name in FACETS for n, text in enumerate(HOSTILE)]
    return interview(*statements, title="TODO <b>x</b> #")


def technical():
    config = "```toml\n[sync]\n# seconds\nevery = 5\n```"
    return interview(
        said(1, "idea", "Add a `--dry-run` flag to `sync`.", role="requirement"),
        said(2, "functions", "Skip *.tmp files and __init__.py, and print <path> for the rest."),
        said(3, "formats", config, form="code", lead_in="It reads this file:"),
        said(4, "errors", "Exit with 2 on a conflict."),
        said(4, "errors", "That goes to stderr.", about="S4"),
        said(5, "success", "Nobody loses a file.", role="motive"),
        said(6, "speed", "Should it cache?", role="open"),
        title="Add a `--dry-run` flag to `sync`",
    )
