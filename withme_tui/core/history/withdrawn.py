"""An interview without the words that the person removed, replaced or reworded.

The events keep them, for undo. Everything derived from the events is made from this view.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from withme_tui.core.language.sentence import Token, read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Statement
from withme_tui.core.model.turns import Trait, Turn

_LEFT_OUT = "…"
_GONE = ("removed", "replaced")


class _Withdrawn(NamedTuple):
    """What was taken back."""

    turn: int
    """The first turn that could hold any of it."""
    stems: set[str]
    """Its keywords that stand nowhere else."""
    neighbours: set[tuple[str, str]]
    """Its words two by two, by which the rest of a quotation is known."""


def without_withdrawn(state: Interview) -> Interview:
    """The same interview with its turns, traits and title cleared of what was taken back."""
    said: dict[int, list[Statement]] = defaultdict(list)
    for statement in state.statements:
        said[statement.turn].append(statement)
    changed = {t.number: t for t in state.turns if any(_was_changed(s, t) for s in said[t.number])}
    if not changed:
        return state
    standing = [s.quotation for s in state.statements if s.status not in _GONE]
    old = [turn.answer for turn in changed.values()]
    old += [text for n in changed for s in said[n] for text in (s.text, s.rewording, *s.earlier)]
    withdrawn = _Withdrawn(
        turn=min(changed),
        stems=_stems(old) - _stems(standing),
        neighbours={pair for text in old for pair in _neighbours(text)},
    )
    turns = []
    for turn in state.turns:
        if turn.number in changed:
            turn = turn.but(answer=_what_stands(turn, said[turn.number]))
        elif not said[turn.number] and turn.number > withdrawn.turn:
            # A repeat or a remark can say it again.
            turn = turn.but(answer=_cleared(turn.answer, withdrawn))
        turns.append(_with_question_cleared(turn, withdrawn))
    return state.but(
        title=_cleared(state.title, withdrawn),
        turns=tuple(turns),
        traits=tuple(t for t in state.traits if _stands(t, changed, standing, withdrawn)),
    )


def _was_changed(statement: Statement, turn: Turn) -> bool:
    if statement.status in _GONE or statement.rewording or statement.earlier:
        return True
    # 1.0.0 kept no earlier wording. Its edits show as words that the answer does not have.
    is_typed = not (statement.source or statement.recommended_by) and statement.author == "person"
    return (
        is_typed
        and statement.text not in turn.answer
        and not _stems([statement.text]) <= _stems([turn.answer])
    )


def _what_stands(turn: Turn, statements: list[Statement]) -> str:
    typed = [s for s in statements if not (s.source or s.supplement)]
    if not typed:
        return turn.answer
    standing = [s.quotation for s in typed if s.status not in _GONE]
    return ("\n" if "\n" in turn.answer else " ").join(standing)


def _with_question_cleared(turn: Turn, withdrawn: _Withdrawn) -> Turn:
    question = turn.question
    if question is None or turn.number <= withdrawn.turn:
        return turn
    # The words of the pack's own wording are no quotation.
    quotable = withdrawn._replace(stems=withdrawn.stems - _stems([question.wording]))
    return turn.but(question=question.but(text=_cleared(question.text, quotable)))


def _stands(
    trait: Trait, changed: dict[int, Turn], standing: list[str], withdrawn: _Withdrawn
) -> bool:
    if trait.turn in changed and not any(trait.quotation in text for text in standing):
        return False
    return withdrawn.stems.isdisjoint(_stems([trait.quotation]))


def _cleared(text: str, withdrawn: _Withdrawn) -> str:
    """The text with an ellipsis for each stretch that quotes what was taken back."""
    stretches: list[list[Token]] = []
    for token in _words(text):
        if stretches and (stretches[-1][-1].stem, token.stem) in withdrawn.neighbours:
            stretches[-1].append(token)
        else:
            stretches.append([token])
    for stretch in reversed(stretches):
        if any(token.stem in withdrawn.stems for token in stretch):
            text = text[: stretch[0].start] + _LEFT_OUT + text[stretch[-1].end :]
    return text


def _words(text: str) -> list[Token]:
    return [token for token in read(text).tokens if token.is_word]


def _stems(texts: Iterable[str]) -> set[str]:
    return {token.stem for text in texts for token in _words(text) if token.is_keyword}


def _neighbours(text: str) -> Iterable[tuple[str, str]]:
    return pairwise(token.stem for token in _words(text))
