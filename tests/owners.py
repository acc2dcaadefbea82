"""The owners of the sample projects, who answer whatever they are asked."""

from itertools import chain, cycle
from random import Random

from tests.samples import rows

PROJECTS = rows("projects.jsonl")
_SHORT_REPLIES = ("No preference.", "I don't know yet.", "Maybe, if it is fast and simple.")


class Owner:
    """Tells the project's own facts, then other projects', which wakes many packs."""

    def __init__(self, number):
        project = PROJECTS[number % len(PROJECTS)]
        self.idea = project["idea"]
        self._random = Random(number)
        borrowed = [fact for other in PROJECTS if other != project for fact in other["hidden"]]
        self._random.shuffle(borrowed)
        self._facts = chain(project["hidden"], cycle(borrowed))

    def reply(self, kind):
        """The request that answers a question of this kind."""
        if kind in ("validation", "conflict"):
            return {"op": "answer", "choice": 1 if kind == "validation" else 3}
        sentences = self._random.choice((0, 1, 1, 1, 1, 2, 2, 3))
        text = " ".join(next(self._facts) for _ in range(sentences))
        return {"op": "answer", "text": text or self._random.choice(_SHORT_REPLIES)}
