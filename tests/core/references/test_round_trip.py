"""The same words give the same requirements, whatever file they come in."""

import re

import pytest

from tests.document_samples import word
from withme_tui.core.app.exporting import text_of
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.model.actions import Answer, Finish, Note
from withme_tui.core.spec.formats import FORMATS

IDEA = "A site for a tennis club"
MARKDOWN = """\
# Club brief

Author: Kim Example

## Background
We use a paper sheet.

## Bookings
Members can book a court. A slot lasts 1-2 hours.

Guests must never:
- book a floodlit court
- see the `members` list

Each booking has:
- Players
  - name
  - phone

## Priorities

| Feature | Priority |
|---|---|
| Members can invite a guest | Should |
| Members can pay with crypto | Won't |

## Nice to have
- Members can upload a photo.

## Open questions
- Who sets the prices?
"""
HTML = """<h1>Club brief</h1><p>Author: Kim Example<h2>Background</h2><p>We use a paper sheet.
<h2>Bookings</h2><p>Members can <b>book</b> a court.
A slot lasts 1-2 hours.<p>Guests must never:<ul><li>book a floodlit court
<li>see the <code>members</code> list</ul><p>Each booking has:<ul><li>Players<ul><li>name<li>phone
</ul></ul><h2>Priorities</h2><table><tr><th>Feature<th>Priority<tr><td>Members can invite a guest
<td>Should<tr><td>Members can pay with crypto<td>Won't</table><h2>Nice to have</h2>
<ul><li>Members can upload a photo.</ul><h2>Open questions</h2><ul><li>Who sets the prices?</ul>"""
WORD = word(
    ("Title", "Club brief"),
    "Author: Kim Example",
    ("Heading 1", "Background"),
    "We use a paper sheet.",
    ("Heading 1", "Bookings"),
    "Members can book a court. A slot lasts 1-2 hours.",
    "Guests must never:",
    ("List Bullet", "book a floodlit court"),
    ("List Bullet", "see the `members` list"),
    "Each booking has:",
    ("List Bullet", "Players"),
    ("List Bullet 2", "name"),
    ("List Bullet 2", "phone"),
    ("Heading 1", "Priorities"),
    [
        ["Feature", "Priority"],
        ["Members can invite a guest", "Should"],
        ["Members can pay with crypto", "Won't"],
    ],
    ("Heading 1", "Nice to have"),
    ("List Bullet", "Members can upload a photo."),
    ("Heading 1", "Open questions"),
    ("List Bullet", "Who sets the prices?"),
)
EXPECTED = [
    ("R1", "must", "Members can book a court."),
    ("R2", "must", "A slot lasts 1-2 hours."),
    ("R3", "must", "Guests must never: book a floodlit court"),
    ("R4", "must", "Guests must never: see the `members` list"),
    ("R5", "must", "Each booking has: Players: name, phone"),
    ("R6", "should", "Members can invite a guest"),
    ("R7", "could", "Members can upload a photo."),
    ("X1", None, "Members can pay with crypto"),
]


@pytest.fixture
def workspace():
    with Workspace() as workspace:
        yield workspace


def lines(state):
    return [(line.id, line.strength, line.text) for line in state.numbered]


def given(workspace, *paths):
    session = Session.start(workspace, IDEA, seed=1)
    session.attach([str(path) for path in paths])
    session.act(Answer(choice=1))
    return session


def pasted(workspace, text):
    session = Session.start(workspace, IDEA, seed=1)
    session.act(Note(text=text))
    return session


@pytest.mark.parametrize(
    ("name", "content"), [("a.md", MARKDOWN), ("a.html", HTML), ("a.docx", WORD)], ids=range(3)
)
def test_a_brief_gives_the_same_requirements_in_any_format(workspace, project, name, content):
    assert lines(given(workspace, project({name: content}) / name).state) == EXPECTED


@pytest.mark.parametrize(
    "text", [MARKDOWN, re.sub("(?m)^#+ ", "", MARKDOWN)], ids=["marked", "bare"]
)
def test_a_pasted_brief_gives_them_too(workspace, text):
    assert lines(pasted(workspace, text).state) == EXPECTED


@pytest.mark.parametrize("format_name", FORMATS)
def test_an_export_given_back_exports_the_same_lines(workspace, tmp_path, format_name):
    first = pasted(workspace, MARKDOWN).act(Finish())
    path = tmp_path / ("spec.json" if format_name == "json" else "spec.md")
    path.write_text(text_of(first, format_name), "utf-8")
    session = given(workspace, path)
    assert session.state.question.kind != "conflict" and not session.state.open_conflicts
    path.write_text(text_of(session.act(Finish()), format_name), "utf-8")
    assert lines(session.state) == lines(given(workspace, path).state) == EXPECTED


@pytest.mark.parametrize("format_name", ["markdown", "spec-kit", "kiro", "openspec"])
def test_what_was_edited_by_hand_comes_in_as_edited(workspace, tmp_path, format_name):
    text = text_of(pasted(workspace, MARKDOWN).act(Finish()), format_name)
    edited = re.sub(r"(?m)^(?!.*as said)(.*)book a court", r"\1book a lesson", text)
    (tmp_path / "spec.md").write_text(edited, "utf-8")
    (first, *rest) = lines(given(workspace, tmp_path / "spec.md").state)
    assert "book a lesson" in first[2] and rest == EXPECTED[1:]


def test_a_specs_folder_gives_the_spec_and_not_its_tasks(workspace, project):
    files = {"requirements.md": "Members can book a court.", "tasks.md": "- [ ] Set up the CI"}
    assert lines(given(workspace, project(files)).state) == EXPECTED[:1]
