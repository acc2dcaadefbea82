"""What has been said already, wherever it was filed, so that it is not asked."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.sentence import read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import IDEA, Statement
from withme_tui.core.packs.library import BASE, CueKind, LoadedPack

# This many statements under a facet settle it, even when none had its exact cue.
ENOUGH_SAID = 3
# A statement this near to a narrow question answers it. `evaluation.repeats` measures the choice.
ANSWERS_IT = 0.45
# Naming a feature brings a statement near to every question about it, and answers few.
_NAMES_A_FEATURE, _NEARER_THAN_THE_IDEA = 0.15, 0.05
_FEWEST_KEYWORDS = 3
IN_PASSING = 0.5
# Their cues are plain enough to count in a statement that is filed under something else.
_SAID_IN_PASSING = ("users", "deadline")
_SCOPE = "out_of_scope"

_Cues = tuple[tuple[str, CueKind, bool], ...]


class Said(NamedTuple):
    """The facets that the statements bear on."""

    settled: Set[str]
    opened: Set[str]
    """One of its `when` cues has been said."""
    cued: Set[str]
    hinted: Set[str]
    filed: Counter[str]
    """How many statements stand under each facet."""
    touching: Mapping[str, Mapping[str, float]]
    """For each facet, how far each statement touches it: 1, or less by a mere hint."""


def decisions(state: Interview) -> list[Statement]:
    """The live statements that the person made or confirmed, and that leave nothing open."""
    return [s for s in state.live if s.author == "person" and s.role != "open"]


def said_so_far(state: Interview, awake: Sequence[LoadedPack]) -> Said:
    statements = [s for s in decisions(state) if not _only_describes_what_exists(s)]
    filed = Counter(statement.facet for statement in statements)
    settled = {facet for facet, count in filed.items() if count >= ENOUGH_SAID}
    settled.update(*(statement.reading.settles for statement in statements))
    settled.discard(_SCOPE)
    if any(_sets_the_scope(statement, state) for statement in statements):
        settled.add(_SCOPE)
    touching: dict[str, dict[str, float]] = defaultdict(dict)
    heard: dict[CueKind, set[str]] = defaultdict(set)
    for statement in statements:
        text, is_wanted = statement.sentence.text, statement.role not in ("background", "motive")
        touching[statement.facet][statement.id] = 1
        for pack in awake:
            for facet, kind, is_denied in _cued(pack, text):
                if kind != "when" and is_wanted and statement.facet != IDEA:
                    weight = 1 if kind == "cues" or statement.examples else IN_PASSING
                    touching[facet][statement.id] = max(
                        weight, touching[facet].get(statement.id, 0)
                    )
                if kind != "when" or not (is_denied or statement.role == "exclusion"):
                    heard[kind].add(facet)
                # A pack may wake long after the statement that answers one of its questions.
                if (
                    kind == "cues"
                    and is_wanted
                    and (pack.name != BASE or facet in _SAID_IN_PASSING)
                ):
                    settled.add(facet)
    standing = {statement.id for statement in statements}
    settled.update(facet.id for facet in state.facets if standing.intersection(facet.answers))
    # "I told you that" and "that does not apply" both leave nothing to ask.
    settled.update(
        turn.question.facet
        for turn in state.turns
        if turn.complained and turn.question and not turn.question.follow_up
    )
    return Said(settled, heard["when"], heard["cues"], heard["hints"], filed, touching)


def is_answered(question: str, state: Interview, world: Surroundings) -> bool:
    """Whether some statement is so near to a narrow question that asking it would repeat it."""
    said = [
        statement
        for statement in decisions(state)
        if statement.facet == IDEA
        or (statement.role != "background" and len(statement.sentence.keywords) >= _FEWEST_KEYWORDS)
    ]
    nearness = list(
        zip(said, world.likeness(read(question), [s.sentence for s in said]), strict=True)
    )
    # Whatever is said about the product is somewhat near to every question about it.
    least = max([ANSWERS_IT, *(n + _NEARER_THAN_THE_IDEA for s, n in nearness if s.facet == IDEA)])
    return any(n - _NAMES_A_FEATURE * (s.facet == "functions") >= least for s, n in nearness)


def _sets_the_scope(statement: Statement, state: Interview) -> bool:
    """What "can wait" in answer to a follow-up is left out of that one case, not of the product."""
    if statement.role != "exclusion" and _SCOPE not in statement.reading.settles:
        return False
    turns = state.turns[statement.turn - 1 : statement.turn]
    return not any(turn.question and turn.question.follow_up for turn in turns)


def _only_describes_what_exists(statement: Statement) -> bool:
    """What a README says that the code does today is no answer to what it should do."""
    is_found = bool(statement.source) and statement.role == "background"
    return is_found and statement.dimension in ("behavior", "quality")


def _cued(pack: LoadedPack, text: str) -> _Cues:
    known = _cues_by_pack(text)
    if pack not in known:
        known[pack] = tuple((*hit.key, hit.negated) for hit in pack.cues.find(read(text)))
    return known[pack]


@lru_cache(maxsize=16_384)
def _cues_by_pack(text: str) -> dict[LoadedPack, _Cues]:
    """One entry a statement, so that a long ledger fits however many packs are awake."""
    return {}
