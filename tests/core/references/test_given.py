from pathlib import Path

import pytest

from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.model.actions import Answer, Skip

URL = "https://a.test/brief"


@pytest.fixture
def fetched():
    return []


@pytest.fixture
def session(fetched, tmp_path, monkeypatch):
    def fetch(url, folder):
        fetched.append(url)
        (folder / "a.md").write_text("Staff can book rooms.")
        return Path(folder / "a.md")

    monkeypatch.chdir(tmp_path)
    with Workspace(fetch) as workspace:
        yield Session.start(workspace, ask_references=True, seed=1)


@pytest.mark.parametrize(
    "reply", ["{}", "<{}>", "Yes, please read {}.", "My notes are here: {}", "{} を読んでください"]
)
def test_a_link_that_is_plainly_given_is_read(session, fetched, reply):
    state = session.act(Answer(text=reply.format(URL)))
    assert fetched == [URL] and state.proposed_facts[0].text == "Staff can book rooms."


@pytest.mark.parametrize(
    "reply",
    [
        "I want a tool that calls {} every night",
        "A monitor for {}",
        "scrape {}",
        "Like {} but for cats",
        "Don't open {}",
        "{} のようなサイトを作りたい",
    ],
)
@pytest.mark.parametrize("refusal", [Answer(choice=1), Answer(text="no"), Skip()])
def test_a_link_inside_a_sentence_is_asked_about_first(session, fetched, reply, refusal):
    question = session.act(Answer(text=reply.format(URL))).question
    assert (question.check, question.quotes) == ("fetch", (URL,))
    assert session.act(refusal).question.check != "fetch"
    assert fetched == []


@pytest.mark.parametrize("consent", [Answer(choice=2), Answer(text="2"), Answer(text="yes please")])
def test_a_yes_reads_it_and_the_idea_is_kept(session, fetched, consent):
    session.act(Answer(text=f"I want a tool that checks {URL} every night"))
    state = session.act(consent)
    assert fetched == [URL] and state.proposed_facts and URL in state.live[0].text


def test_a_file_that_is_still_to_be_made_is_not_looked_for(session):
    state = session.act(Answer(text="I want a rota that exports to rota.csv"))
    assert "rota.csv" in state.live[0].text and "does not exist" not in " ".join(state.notices)
