"""Interviews built from fixed records, so that their exports do not change when packs do."""

from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FacetState, FollowUp, Question
from withme_tui.core.model.statements import Statement
from withme_tui.core.model.turns import Trait, Turn

STARTED = "2026-03-02T09:30:00.000Z"
FINISHED = "2026-03-02T09:41:00.000Z"
# Each facet's label, dimension and section.
FACETS = {
    "idea": ("The idea", "purpose", "context"),
    "users": ("Users", "purpose", "context"),
    "problem": ("The problem", "purpose", "context"),
    "priority": ("What matters most", "purpose", "context"),
    "why": ("Reasons", "purpose", "motives"),
    "out_of_scope": ("Left out", "purpose", "out_of_scope"),
    "functions": ("Main functions", "behavior", "functional"),
    "flow": ("Typical use", "behavior", "functional"),
    "double_booking": ("Double booking", "behavior", "functional"),
    "errors": ("When things go wrong", "behavior", "functional"),
    "records": ("What is recorded", "data", "data"),
    "formats": ("File formats", "data", "data"),
    "platform": ("Where it runs", "constraints", "non_functional"),
    "speed": ("Speed", "constraints", "non_functional"),
    "never": ("Must never happen", "quality", "acceptance"),
    "example": ("Worked example", "quality", "acceptance"),
    "success": ("Success", "quality", "acceptance"),
    "worries": ("Worries", "quality", "risks"),
    "given": ("Taken for granted", "purpose", "assumptions"),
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
    "**bold** and _slanted_ and ~~struck~~ &amp; \\*",
    "[NEEDS CLARIFICATION: nothing]",
    "TODO: everything",
    "```python\n# comment\n## Requirements\n### Requirement: fake\n\nprint('````')\n```",
    "~~~\nnever closed",
]


def said(turn, facet, text, **fields):
    label, dimension, section = FACETS[facet]
    fields = {"label": label, "dimension": dimension, "section": section} | fields
    return Statement(id="", text=text, facet=facet, turn=turn, **fields)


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


def interview(*statements, **fields):
    numbered = tuple(s.but(id=f"S{number}") for number, s in enumerate(statements, 1))
    return Interview(session_id=STARTED, started_at=STARTED, statements=numbered, **fields)


def full():
    clash = "What should happen when two people book the same slot?"
    formats = "Which file formats does it export?"
    return interview(
        said(1, "idea", "I want a booking tool for our physio clinic."),
        said(2, "users", "Our two receptionists use it all day."),
        said(2, "users", "Patients only get texts."),
        said(3, "problem", "The paper diary gets us about 6 double bookings a month."),
        said(4, "why", "Because a patient who is sent home rarely comes back."),
        said(5, "functions", "It should send a reminder 24 hours before each visit."),
        said(5, "functions", "Receptionists can move a visit so that gaps get filled."),
        said(6, "double_booking", "the first one wins", asked=clash),
        said(7, "errors", "If a text fails 3 times, flag the visit for a phone call."),
        said(8, "records", "Each visit has a patient, a physio and a 30-minute slot."),
        said(8, "records", "Notes are kept for 2 years.", status="replaced"),
        said(9, "records", "Notes must be kept for 8 years."),
        said(10, "formats", "CSV", asked=formats),
        said(10, "formats", "iCal", asked=formats),
        said(11, "platform", "We have two old Windows PCs."),
        said(11, "platform", "Python 3.11", source="pyproject.toml"),
        said(12, "speed", "Search must be fast.", rewording="Search answers without a wait."),
        said(13, "never", "Nobody should ever see another clinic's notes."),
        said(13, "never", "It must not text anyone after 8 pm."),
        said(14, "example", "When Ann cancels her 10:00, the slot shows as free."),
        said(15, "success", "Zero double bookings in the first 3 months."),
        said(16, "out_of_scope", "No online payments."),
        said(17, "priority", "The diary comes first."),
        said(18, "worries", "The older receptionist dislikes computers."),
        said(19, "functions", "Maybe a waiting list.", status="doubted"),
        said(20, "given", "Every patient has a mobile phone."),
        title="Physio clinic booking",
        completed_at=FINISHED,
        uncertainties=dict.fromkeys(DIMENSIONS, 0.2),
        facets=(
            facet("Backups", "How much work could you bear to lose?", importance=4),
            facet("Colours", "Which colours?", importance=2),
            facet("Budget", "What can it cost a month?", "unknown"),
            facet("Hosting", "Where should it be hosted?", "left_to_builder"),
            facet("Old data", "Is there data to bring over?", "not_applicable"),
        ),
        follow_ups=(follow_up("vague", "fast", "S17"),),
        conflicts=(Conflict(statements=("S11", "S12"), reason="2 or 8 years", resolved=True),),
        traits=(
            Trait(
                kind="motivation",
                text="a patient who is sent home rarely comes back",
                quotation="Because a patient who is sent home rarely comes back.",
                confidence=0.8,
                turn=4,
            ),
        ),
    )


def follow_up(reason, subject, statement, **fields):
    fields = {"dimension": "quality", "importance": 4} | fields
    return FollowUp(id=subject, reason=reason, subject=subject, statement=statement, **fields)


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
        facets=(
            facet("Users", "Who will use it?", importance=5),
            facet("Success", "How will you know it works?", importance=4),
        ),
    )


def empty():
    return interview(completed_at=FINISHED)


def japanese():
    return interview(
        said(1, "idea", "美容室の予約アプリを作りたい。", label="アイデア"),
        said(2, "functions", "前日にLINEで通知してほしい。", label="主な機能"),
        said(3, "formats", "CSV", label="ファイル形式", asked="どの形式で出力しますか？"),
        said(4, "never", "二重予約は絶対に起きてはいけない。", label="起きてはならないこと"),
        title="美容室の予約アプリ",
        language="ja",
        facets=(facet("利用者", "誰が使いますか？"),),
    )


def long_winded():
    sentence = "It should keep " + ", ".join(f"{n} 📦 boxes" for n in range(400)) + "."
    many = [said(2, "speed", f"It must show page {n} within {n} seconds.") for n in range(40)]
    return interview(said(1, "functions", sentence), *many, title="Boxes")


def around(text):
    """An interview with this text in every place that a person, a file or a pack can reach."""
    everywhere = {"asked": text, "source": text, "rewording": text, "label": text}
    return interview(
        *(said(1, name, text) for name in FACETS),
        said(2, "functions", text, **everywhere),
        said(3, "errors", text, hedged=True),
        said(4, "users", text, status="doubted"),
        title=text,
        facets=(facet(text, text), facet(text, text, "left_to_builder")),
        follow_ups=(follow_up("vague", text, "S1"),),
        conflicts=(Conflict(statements=("S1", "S2"), reason=text),),
    )


def hostile():
    statements = [said(1, name, text) for name in FACETS for text in HOSTILE]
    return interview(*statements, title="TODO <b>x</b> #")
