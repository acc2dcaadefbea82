"""How long a Markdown spec is, up to its sources, beside the words that the person said.

Five model-played people each have an idea and about twenty answers. A question gets the unused
answer whose own question shares most words with it, and what is left over is added as notes.
"""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from withme_tui.core.app.exporting import text_of
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.language.likeness import word_overlap
from withme_tui.core.language.sentence import read
from withme_tui.core.model.actions import Answer, Finish, Note, Skip

PEOPLE = Path(__file__).parent / "data" / "played_answers.jsonl"
_SAME_QUESTION = 0.4


def played(workspace: Workspace, idea: str, answers: list[list[str]]) -> Session:
    session, unused = Session.start(workspace, idea, seed=1), list(answers)
    while unused and (question := session.state.question) and question.kind != "validation":
        scores = word_overlap(read(question.text), [read(asked) for asked, _ in unused])
        if question.choices or max(scores) < _SAME_QUESTION:
            session.act(Skip())
        else:
            session.act(Answer(text=unused.pop(scores.index(max(scores)))[1]))
    for _, answer in unused:
        session.act(Note(text=answer))
    session.act(Finish())
    return session


def words_in(text: str) -> int:
    """Markdown's own marks, such as a bullet, are no words."""
    return sum(any(character.isalnum() for character in word) for word in text.split())


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ |= {"WITHME_HOME": home, "WITHME_ENCODER": "off"}
        with Workspace() as workspace:
            for person in map(json.loads, PEOPLE.read_text("utf-8").splitlines()):
                state = played(workspace, person["idea"], person["answers"]).state
                said = sum(words_in(turn.answer) for turn in state.turns)
                written = words_in(text_of(state, "markdown").partition("## Sources")[0])
                print(f"{person['name']}: {said} words said, {written / said:.2f}× in the spec")


if __name__ == "__main__":
    main()
