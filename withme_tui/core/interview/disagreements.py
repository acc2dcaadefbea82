"""Which of the conflicts that the detector finds in a ledger are worth putting to the person."""

import re
from collections.abc import Iterator, Sequence

from withme_tui.core.conflicts.detect import find_conflicts
from withme_tui.core.conflicts.gists import gist
from withme_tui.core.interview import phrases
from withme_tui.core.interview.listen.corrections import given_up
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.clean import straighten
from withme_tui.core.language.signals import is_demand, is_fragment
from withme_tui.core.language.words import count_words, keywords
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Statement

_BARE_ANSWER, _JUST_SAID, _SEVERAL_WORDS = 6, 2, 2
_MOST_LEFT_BEHIND = 3
_NOWADAYS = re.compile(
    r"(?i)\b(?:currently|today|now|at (?:the moment|present)|so far)\b|今は|現在|現状"
)
_DENIES = re.compile(r"(?i)\b(?:no|not|never|without|nothing|nobody)\b|n't\b")
_COMPLAINT = re.compile(
    r"\b(?:i|my|can't|cannot|no way|by hand|manually|on paper"
    r"|(?:we|they) (?:keep|lose|spend|wait)|nobody (?:knows|can tell)"
    r"|takes (?!an? [a-z]+ to)\w+)\b"
    r"|できない|できません|手作業|かかって",
    re.IGNORECASE,
)


def claim(statement: Statement) -> str:
    """What a statement asserts. A fragment needs its facet's name to assert anything."""
    said = statement.sentence.text
    is_whole = not statement.asked or (
        statement.reading.section != "out_of_scope" and not is_fragment(said)
    )
    return said if is_whole else f"{statement.reading.label}: {said}"


def with_conflicts(state: Interview, fresh: Sequence[Statement], world: Surroundings) -> Interview:
    """Close the conflicts that lost a statement, and find the ones that fresh statements raise."""
    live = {statement.id: statement for statement in state.live}
    conflicts = [
        c if c.resolved or all(s in live for s in c.statements) else c.but(resolved=True)
        for c in state.conflicts
    ]
    binding = [statement for statement in live.values() if _is_binding(statement, state)]
    fresh_ids = {statement.id for statement in fresh}
    known = [statement for statement in binding if statement.id not in fresh_ids]
    new = [statement for statement in binding if statement.id in fresh_ids]
    compared = known + new
    for found in find_conflicts([claim(s) for s in known], [claim(s) for s in new], faint=True):
        pair = (compared[found.earlier], compared[found.later])
        earlier, later = sorted(pair, key=lambda statement: int(statement.id[1:]))
        if _is_plausible(earlier, later) and (
            not found.is_faint or _on_one_subject(earlier, later)
        ):
            conflicts.append(Conflict(statements=(earlier.id, later.id), reason=found.reason))
    raised = {conflict.statements for conflict in conflicts}
    conflicts += [c for c in _left_behind(known, new, state.language) if c.statements not in raised]
    return state.but(conflicts=tuple(conflicts))


def next_related(state: Interview, world: Surroundings) -> Conflict | None:
    """The next pair on one subject to re-check before the read-back, if there is one."""
    if sum(conflict.kind == "related" for conflict in state.conflicts) >= 3:
        return None
    seen = {name for conflict in state.conflicts for name in conflict.statements}
    said = [s for s in state.live if s.role == "requirement" and s.facet != "idea"]
    said = [s for s in said if s.id not in seen and not s.source][-60:]
    pairs = [
        (likeness, earlier.id, later.id)
        for index, later in enumerate(said)
        for earlier, likeness in zip(
            said, world.likeness(later.sentence, [s.sentence for s in said[:index]]), strict=False
        )
        if earlier.turn != later.turn and likeness >= 0.6 and _denies(earlier) != _denies(later)
    ]
    return Conflict(statements=max(pairs)[1:], reason="", kind="related") if pairs else None


def _left_behind(known: list[Statement], new: list[Statement], language: str) -> Iterator[Conflict]:
    """After "Scrap the points", what still speaks of points. Only the person knows if it goes."""
    for later in new:
        if thing := given_up(later.text):
            unwanted = set(keywords(thing))
            reason = phrases.STILL_MENTIONS.said(language, thing=thing)
            mentioning = [
                earlier
                for earlier in known
                if unwanted and unwanted <= set(keywords(earlier.sentence.text))
                if earlier.facet != "idea" and earlier.reading.section != "out_of_scope"
                if not _denies(earlier)
            ]
            for earlier in mentioning[-_MOST_LEFT_BEHIND:]:
                yield Conflict(statements=(earlier.id, later.id), reason=reason)


def _is_binding(statement: Statement, state: Interview) -> bool:
    """A complaint or a fear is meant to differ from how things should be, so it cannot conflict."""
    facet, text = statement.general_facet, straighten(statement.sentence.text)
    if facet == "today":
        is_stored = statement.turn <= len(state.turns)
        question = state.turns[statement.turn - 1].question if is_stored else state.question
        is_complaint = bool(
            _NOWADAYS.search(text) or (question and question.facet == statement.facet)
        )
    else:
        is_complaint = facet == "problem" and bool(
            _COMPLAINT.search(text) or _NOWADAYS.search(text)
        )
    is_fear = statement.reading.section in ("motives", "risks")
    return not (is_complaint or is_fear) or is_demand(text)


def _is_plausible(earlier: Statement, later: Statement) -> bool:
    """A long ledger holds thousands of pairs, so a few will look alike by chance."""
    pair = (earlier, later)
    same_facet = earlier.general_facet == later.general_facet
    share_a_word = not set(keywords(earlier.sentence.text)).isdisjoint(
        keywords(later.sentence.text)
    )
    # A bare answer holds only for the question that it was given to.
    bare = [s for s in pair if s.asked and count_words(gist(s.text)) <= _BARE_ANSWER]
    if any(s.reading.section == "out_of_scope" for s in bare):
        rules_out = [s.reading.section == "out_of_scope" or _denies(s) for s in pair]
        return share_a_word and not all(rules_out)
    turns_apart = later.turn - earlier.turn
    if bare:
        return turns_apart > 0 and (same_facet or turns_apart == 1)
    return share_a_word or same_facet or turns_apart <= _JUST_SAID


def _denies(statement: Statement) -> bool:
    return bool(_DENIES.search(straighten(statement.sentence.text)))


def _on_one_subject(earlier: Statement, later: Statement) -> bool:
    """Two whole statements from different turns that follow each other, or share several words."""
    if earlier.asked or later.asked or earlier.turn == later.turn:
        return False
    shared = set(keywords(earlier.sentence.text)) & set(keywords(later.sentence.text))
    return len(shared) >= _SEVERAL_WORDS or int(later.id[1:]) - int(earlier.id[1:]) == 1
