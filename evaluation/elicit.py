"""A guard against regressions: how many hidden requirements twenty questions draw out.

A simulated person knows an idea and some requirements. They reveal the one nearest in meaning to
each question, if any is near enough, and otherwise have no preference. The judge is the sentence
encoder (`withme setup`). It favours a question that shares words with its answer, and cannot see
what an open question or a follow-up is worth, so no question is worded for it.
"""

import json
import math
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from withme_tui.core.app.encoder import likeness_for
from withme_tui.core.interview.engine import apply
from withme_tui.core.interview.opening import begin
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.encoder import Encoder
from withme_tui.core.language.sentence import read
from withme_tui.core.model.actions import Answer
from withme_tui.core.packs.library import PackLibrary
from withme_tui.core.settings import Settings

_PROJECTS = Path(__file__).parents[1] / "tests" / "cases" / "projects.jsonl"
_NEAR_ENOUGH = 0.33
_BOTH_HOLD = 3
_CHECKLIST = """Who will use it? What problem does it solve? What should users be able to do?
What information should it show? How should users search or filter?
Do users need to register and log in? What should administrators be able to manage?
What details should each record include? How should users navigate? Do you need reports or charts?
Where does the data come from? What should happen when something fails? How fast must it be?
How many users or records must it handle? What security or privacy rules apply?
Which platforms must it run on? What is the budget or deadline? How will you measure success?
What background colour do you want? What colour should buttons and other components be?"""


class _Person:
    def __init__(self, idea: str, hidden: Iterable[str], judge: Encoder) -> None:
        self.idea, self._judge = idea, judge
        self._hidden = list(hidden)
        self._count = len(self._hidden)

    @property
    def share_revealed(self) -> float:
        return 1 - len(self._hidden) / self._count

    def answer(self, question: str) -> str:
        nearness, reply = max(((self._near(question, h), h) for h in self._hidden), default=(0, ""))
        if nearness < _NEAR_ENOUGH:
            return "I have no preference."
        self._hidden.remove(reply)
        return reply

    def _near(self, question: str, fact: str) -> float:
        """With the idea's own direction taken out, so that repeating the idea earns nothing."""
        both, asks_the_idea = self._judge(read(question), [read(fact), read(self.idea)])
        tells_the_idea = self._judge(read(fact), [read(self.idea)])[0]
        lengths = math.sqrt((1 - asks_the_idea**2) * (1 - tells_the_idea**2))
        return (both - asks_the_idea * tells_the_idea) / (lengths or 1)


def _interview(person: _Person, world: Surroundings) -> None:
    state = apply(begin(Settings(), world.now, 1, False), Answer(text=person.idea), world)
    while (question := state.question) and question.kind != "validation":
        is_pair = question.check == "pair"
        answer = Answer(choice=_BOTH_HOLD) if is_pair else Answer(text=person.answer(question.text))
        state = apply(state, answer, world)


def main() -> None:
    judge = likeness_for(Settings())
    if not isinstance(judge, Encoder) or not judge.load():
        print("The judge is the sentence encoder. Run `withme setup` first.")
        return
    world = Surroundings(PackLibrary(), datetime.now(UTC), Random(1), likeness=judge)
    projects = [json.loads(line) for line in _PROJECTS.read_text("utf-8").splitlines()]
    interviewed, listed = (
        [_Person(project["idea"], project["hidden"], judge) for project in projects]
        for _ in range(2)
    )
    for person in interviewed:
        _interview(person, world)
    for person in listed:
        for question in _CHECKLIST.split("?")[:-1]:
            person.answer(f"{question.strip()}?")
    for name, people in (("withme", interviewed), ("A fixed checklist", listed)):
        share = sum(person.share_revealed for person in people) / len(people)
        print(f"{name} reveals {share:.2f} of what {len(people)} projects hide")


if __name__ == "__main__":
    main()
