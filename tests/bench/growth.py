"""What ten times the text costs."""

from itertools import count
from random import Random
from statistics import median

from tests.bench.figures import interleaved, ratio, timed
from tests.bench.turns import workspace_at
from tests.dharma_samples import ANSWERS, MORE_ANSWERS
from tests.owners import PROJECTS, Owner
from tests.player import SUBJECTS
from withme_tui.core.app.requests import parse_request
from withme_tui.core.app.session import Session
from withme_tui.core.dharma.scorer import score
from withme_tui.core.language.sentences import sentences
from withme_tui.core.model.actions import Note
from withme_tui.core.spec.formats import render

_LIMIT = 12
_ROUNDS = 5


def scoring(folder):
    texts = [row[kind] for row in (*ANSWERS, *MORE_ANSWERS) for kind in ("strong", "weak")]
    said = [sentence for text in texts for sentence in sentences(text) if "`" not in sentence]
    seeds = count()

    def trial(size):
        text, fresh = "", _variations(said, next(seeds))
        while len(text) < size:
            text += " ".join(next(fresh) for _ in range(4)) + "\n\n"
        return timed(score, text[:size])

    trial(1000)
    times = interleaved(_ROUNDS, lambda: trial(100_000), lambda: trial(10_000))
    yield ratio("Scoring 100 kB, against 10 kB", *times, _LIMIT)


def statements(folder):
    with workspace_at(folder) as workspace:
        _ledger_of(100, workspace, seed=-1)
        rounds = [
            [_ledger_of(size, workspace, size + number) for size in (1000, 100)]
            for number in range(_ROUNDS)
        ]
    names = ("Pasting 1,000 statements, against 100", "  a turn after them", "  building the spec")
    for step, name in enumerate(names):
        times = (median(row[side][step] for row in rounds) for side in (0, 1))
        yield ratio(name, *times, _LIMIT)


def _ledger_of(size, workspace, seed):
    """The seconds to paste that many statements, to take a turn after it, and to write the spec."""
    owner = Owner(0)
    facts = [fact for project in PROJECTS for fact in project["hidden"] if len(fact) < 90]
    fresh = _variations(facts, seed)
    session = Session.start(workspace, owner.idea, seed=0)
    paste = timed(session.act, Note(text="\n".join(next(fresh) for _ in range(size))))
    assert len(session.state.statements) >= 0.9 * size, "The paste was taken for repetition."
    turns = [
        timed(session.act, parse_request(owner.reply(session.state.question.kind)))
        for _ in range(5)
    ]
    specs = [timed(render, session.state, "markdown") for _ in range(5)]
    return paste, median(turns), median(specs)


def _variations(said, seed):
    """Real sentences with two nouns added, so that no cache and no rule takes one for a repeat."""
    random = Random(seed)
    while True:
        place = " ".join(random.sample(SUBJECTS, 2))
        yield f"{random.choice(said).rstrip('.')} for the {place}."
