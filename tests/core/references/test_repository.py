import pytest

from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.model.actions import Answer
from withme_tui.core.references.gather import gather

IDEA = "Add a --dry-run flag to the export command"
MATCHES = ["`cli/export.py` (`--format`, `export_csv`)", "`tests/test_export.py`"]


@pytest.fixture
def shop(project, monkeypatch):
    folder = project(
        {
            ".git/HEAD": "",
            "README.md": "# Shop\nShop must be the quickest way to book an appointment.",
            "Makefile": "test:\n\tpytest",
            "CONTRIBUTING.md": "Thanks!\n\n- Never change the public flags.\n- We are 3.",
            "docs/todo.md": "- Customers can pay by card.",
            "cli/export.py": "def export_csv(): ...\nadd_argument('--format')\ndef helper(): ...",
            "cli/orders.py": "class Order: ...",
            "tests/test_export.py": "",
        }
    )
    monkeypatch.chdir(folder / "cli")
    return folder


@pytest.fixture
def workspace(shop):
    with Workspace() as workspace:
        yield workspace


def of_facet(state, name):
    return [s.text for s in state.live if s.facet == f"existing_code.{name}"]


def test_a_repository_is_offered_and_nothing_is_read_unasked(shop, workspace):
    session = Session.start(workspace, ask_references=True, seed=1)
    assert session.state.question.quotes == (str(shop),)
    state = session.act(Answer(text=IDEA))
    assert [statement.text for statement in state.live] == [IDEA] and not state.proposed_facts


@pytest.mark.parametrize("is_resumed", [False, True])
def test_the_code_is_matched_to_an_idea_that_is_typed_afterwards(workspace, is_resumed):
    session = Session.start(workspace, ask_references=True, seed=1)
    session.act(Answer(text="yes"))
    session.act(Answer(choice=1))
    if is_resumed:
        session = Session.resume(workspace)
    session.act(Answer(text=IDEA))
    state = session.act(Answer(choice=1))
    assert of_facet(state, "matches") == MATCHES
    assert of_facet(state, "language") + of_facet(state, "tests") == ["Python", "`make test`"]
    assert of_facet(state, "notes") == ["Never change the public flags."]


def test_a_repository_becomes_no_work_and_wakes_no_topic(shop, workspace):
    session = Session.start(workspace, IDEA, seed=1)
    before = session.state
    session.attach([str(shop)])
    state = session.act(Answer(choice=1))
    assert of_facet(state, "matches") == MATCHES
    assert {s.role for s in state.live if s.source} == {"background"}
    assert state.numbered == before.numbered
    assert not {"booking", "payments"} & {topic.pack for topic in state.topics}


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"package.json": '{"scripts": {"test": "vitest"}}', "yarn.lock": ""}, "yarn test"),
        ({"go.mod": "module a", "a.go": ""}, "go test ./..."),
        ({"pyproject.toml": "[tool.pytest.ini_options]", "a.py": ""}, "pytest"),
        ({"package.json": '{"scripts": {"test": "echo no test specified"}}'}, None),
    ],
)
def test_the_test_command_is_the_projects_own(project, files, command):
    facts = gather([str(project(files))], None).facts
    found = [fact.text.strip("`") for fact in facts if fact.facet == "existing_code.tests"]
    assert found == ([command] if command else [])
