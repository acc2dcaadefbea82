"""What ten times the text costs."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import median

from evaluation.speed.figures import TENFOLD, Figure, ratio, tenfold, worked
from evaluation.speed.people import reply, unseen
from evaluation.speed.subjects import with_encoder, workspace_at
from tests.owners import Owner
from withme_tui.core.app.exporting import text_of
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.dharma.scorer import score
from withme_tui.core.model.actions import Answer, Note
from withme_tui.core.plans.comparison import compare
from withme_tui.core.plans.layout import layout_of

_ROUNDS = 5
_LONG_LINES: dict[str, Callable[[int], str]] = {
    "20,000 dashes ending in a letter, against 2,000": lambda size: "-" * size + "x",
    "  as many opening brackets": lambda size: "(" * size + "x",
    "  as many digits and commas": lambda size: "1," * (size // 2) + "x",
    "  a sentence that long": lambda size: _prose(size).replace(".", ",").replace("\n", " "),
}
_REFLECTIONS = (
    "I am assuming that the list stays small, and I have not checked that",
    "If the load doubles, I would rethink the queue",
    "This trades speed against simplicity",
    "People without a phone could be left out, so we should keep a paper form",
    "Use one table and ship it",
)


def lines(folder: Path) -> Iterator[Figure]:
    # No cache may have seen a line before.
    extra = count()
    with workspace_at(folder) as workspace:

        def trial(line: Callable[[int], str], size: int) -> float:
            session = Session.start(workspace, Owner(0).idea, seed=0)
            return worked(session.act, Answer(text=line(size + 2 * next(extra))))

        for name, line in _LONG_LINES.items():
            yield tenfold(name, partial(trial, line), 2000)


def statements(folder: Path) -> Iterator[Figure]:
    with workspace_at(folder) as workspace:
        _ledger_of(100, workspace)
        rounds = [[_ledger_of(size, workspace) for size in (1000, 100)] for _ in range(_ROUNDS)]
    names = ("Pasting 1,000 statements, against 100", "  a turn after them", "  building the spec")
    for step, name in enumerate(names):
        large, small = (median(row[side][step] for row in rounds) for side in (0, 1))
        yield ratio(name, large, small, TENFOLD)


def scoring(folder: Path) -> Iterator[Figure]:
    def trial(size: int) -> float:
        return worked(score, _prose(size, unseen(_REFLECTIONS)))

    yield tenfold("Scoring 100 kB, against 10 kB", trial, 10_000)


def plans(folder: Path) -> Iterator[Figure]:
    names = ("Checking a plan of 50 kB, against 5 kB", "  with the encoder")
    for name, environment in zip(names, ({}, with_encoder()), strict=True):
        with workspace_at(folder, **environment) as workspace:
            session = Session.start(workspace, Owner(0).idea, seed=0)
            session.act(Note(text="\n".join(islice(unseen(), 30))))
            yield tenfold(name, partial(_check, session), 5000, rounds=3)


def _check(session: Session, size: int) -> float:
    text = _prose(size)
    return worked(lambda: compare(session.state, layout_of(text), session.workspace.likeness))


def _ledger_of(size: int, workspace: Workspace) -> tuple[float, float, float]:
    """The seconds to paste that many statements, to take a turn after it, and to write the spec."""
    owner = Owner(0)
    session = Session.start(workspace, owner.idea, seed=0)
    paste = worked(session.act, Note(text="\n".join(islice(unseen(), size))))
    assert len(session.state.statements) >= 0.9 * size, "The paste was taken for repetition."
    turns: list[float] = []
    while (question := session.state.question) and len(turns) < _ROUNDS:
        turns.append(worked(session.act, Answer(**reply(owner, question.kind, question.choices))))
    specs = [worked(text_of, session.state, "markdown") for _ in range(_ROUNDS)]
    return paste, median(turns), median(specs)


def _prose(size: int, sentences: Iterator[str] | None = None) -> str:
    """That many characters of paragraphs that no cache has seen."""
    text, sentences = "", sentences or unseen()
    while len(text) < size:
        text += " ".join(islice(sentences, 4)) + "\n\n"
    return text[:size]
