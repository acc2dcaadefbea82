"""What has been said already, wherever it was filed, so that it is not asked."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.sentence import read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import IDEA, Role, Statement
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
_NO_WISH = ("background", "motive")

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


class _Bearing(NamedTuple):
    """The facets that one statement's words bear on."""

    settles: tuple[str, ...]
    opens: tuple[str, ...]
    cues: tuple[str, ...]
    hints: tuple[str, ...]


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
    packs, opened, cued, hinted = tuple(awake), set[str](), set[str](), set[str]()
    touching: dict[str, dict[str, float]] = defaultdict(dict)
    for statement in statements:
        name, reading = statement.id, statement.reading
        bearing = _bearing(packs, statement.sentence.text, reading.role)
        settled.update(bearing.settles)
        opened.update(bearing.opens)
        cued.update(bearing.cues)
        hinted.update(bearing.hints)
        if reading.role not in _NO_WISH and reading.facet != IDEA:
            for facet in bearing.hints:
                touching[facet][name] = 1 if statement.examples else IN_PASSING
            for facet in bearing.cues:
                touching[facet][name] = 1
        touching[reading.facet][name] = 1
    standing = {statement.id for statement in statements}
    settled.update(f.id for f in state.facets if not standing.isdisjoint(f.answers))
    # "I told you that" and "that does not apply" both leave nothing to ask.
    settled.update(
        turn.question.facet
        for turn in state.turns
        if turn.complained and turn.question and not turn.question.follow_up
    )
    return Said(settled, opened, cued, hinted, filed, touching)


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


@lru_cache(maxsize=2048)
def _bearing(awake: tuple[LoadedPack, ...], text: str, role: Role) -> _Bearing:
    hits = [(pack, *hit) for pack in awake for hit in _cued(pack, text)]
    cues = [(pack, facet) for pack, facet, kind, _ in hits if kind == "cues"]
    meant = [facet for _, facet, kind, is_denied in hits if kind == "when" and not is_denied]
    # A pack may wake long after the statement that answers one of its questions.
    answers = [facet for pack, facet in cues if pack.name != BASE or facet in _SAID_IN_PASSING]
    return _Bearing(
        settles=() if role in _NO_WISH else tuple(answers),
        opens=() if role == "exclusion" else tuple(meant),
        cues=tuple(facet for _, facet in cues),
        hints=tuple(facet for _, facet, kind, _ in hits if kind == "hints"),
    )


def _cued(pack: LoadedPack, text: str) -> _Cues:
    known = _cues_by_pack(text)
    if pack not in known:
        known[pack] = tuple((*hit.key, hit.negated) for hit in pack.cues.find(read(text)))
    return known[pack]


@lru_cache(maxsize=16_384)
def _cues_by_pack(text: str) -> dict[LoadedPack, _Cues]:
    """One entry a statement, so that a long ledger fits however many packs are awake."""
    return {}
