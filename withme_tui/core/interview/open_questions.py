"""The few things that a builder would still have to ask."""

from collections.abc import Iterator
from itertools import islice

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview import checks, phrases
from withme_tui.core.interview.ask.drafts import asked_along
from withme_tui.core.interview.ask.follow_ups import move_of
from withme_tui.core.interview.ask.follow_ups import question_for as follow_up_question
from withme_tui.core.interview.ask.progress import was_led_by_another
from withme_tui.core.interview.ask.said import is_answered
from withme_tui.core.interview.ask.versions import is_trusted, open_topics
from withme_tui.core.interview.ask.wording import in_language
from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.interview.readiness import is_told, open_essentials
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FacetState, FollowUp, Question
from withme_tui.core.model.requirements import OpenQuestion
from withme_tui.core.packs.library import BASE, PackLibrary, pack_of

# What the person left open, and what they contradicted, comes on top of these.
_MOST_SUGGESTED = 5
_MOST_WITH_THE_UNASKED = 3
_COSTLY_IF_MISSED = 5
_WHICH_HOLDS = Phrase(
    "Which holds: “{earlier}” or “{later}”?", "「{earlier}」と「{later}」のどちらが正しいですか？"
)
_TOO_LITTLE = Phrase(
    "{dimension}: too little has been said to build from. What else does a builder need to know?",
    "{dimension}: 作り始めるには情報が足りません。ほかに伝えることは何ですか？",
)


def with_open_questions(state: Interview, world: Surroundings) -> Interview:
    undecided = [
        OpenQuestion(id=s.id, text=checks.in_context(s)) for s in state.live if s.role == "open"
    ]
    contested = [
        OpenQuestion(id=pair_id(pair), text=_which_holds(pair, state))
        for pair in state.open_conflicts
    ]
    needed = (q for q in _needed(state, world.packs) if q.id not in state.dismissed)
    suggested = list(islice(needed, _MOST_SUGGESTED))
    suggested += islice(_unasked(state, world), max(0, _MOST_WITH_THE_UNASKED - len(suggested)))
    listed = (q for q in (*contested, *undecided, *suggested) if q.id not in state.dismissed)
    return state.but(open_questions=tuple(listed))


def pair_id(pair: Conflict) -> str:
    return "+".join(pair.statements)


def question_for(state: Interview, name: str, world: Surroundings) -> Question:
    """An open question as one that can be answered."""
    listed = next((question for question in state.open_questions if question.id == name), None)
    if listed is None:
        raise WithmeError(f"There is no open question {name}.")
    if pair := next((pair for pair in state.open_conflicts if pair_id(pair) == name), None):
        return checks.pair_question(state, pair)
    if follow_up := next((f for f in state.follow_ups if f.id == name), None):
        return follow_up_question(follow_up, state, "gap")
    if asked := _not_known(state).get(name):
        return asked
    plain = Question(text=listed.text, kind="gap")
    if facet := next((facet for facet in state.facets if facet.id == name), None):
        return plain.but(dimension=facet.dimension, facet=name, importance=facet.importance)
    if name in DIMENSIONS:
        home = next((f.id for f in state.facets if f.essential and f.dimension == name), "")
        return plain.but(dimension=name, facet=home)
    statement = state.statement(name)
    return plain.but(dimension=statement.dimension, facet=statement.facet, label=listed.text)


def _which_holds(pair: Conflict, state: Interview) -> str:
    earlier, later = (checks.in_context(state.statement(n)).rstrip(".。") for n in pair.statements)
    return _WHICH_HOLDS.said(state.language, earlier=earlier, later=later)


def _needed(state: Interview, packs: PackLibrary) -> Iterator[OpenQuestion]:
    """The essentials, then what the person could not say or pin down, then what is too thin."""
    # A facet whose answer was itself left open is listed in those words.
    in_their_words = {s.facet for s in state.live if s.role == "open"}
    essentials = open_essentials(state)
    yield from (_listed(f, state, packs) for f in essentials if f.id not in in_their_words)
    unknown = _not_known(state)
    puzzling = {question.follow_up for question in unknown.values()}
    is_led = was_led_by_another(state)
    for follow_up in (f for f in state.follow_ups if f.asked or not is_led):
        if _is_left_open(follow_up, follow_up.id in puzzling):
            text = follow_up_question(follow_up, state, "gap").text
            yield OpenQuestion(id=follow_up.id, text=text)
    for name, question in unknown.items():
        if question.author != "withme" and not question.facet:
            yield OpenQuestion(id=name, text=question.text)
    for dimension in DIMENSIONS:
        if not is_told(state, dimension) and all(f.dimension != dimension for f in essentials):
            name = phrases.named([dimension], state.language)
            yield OpenQuestion(id=dimension, text=_TOO_LITTLE.said(state.language, dimension=name))
    for facet in state.facets:
        if facet.status == "unknown" and not facet.essential and facet.id not in in_their_words:
            yield _listed(facet, state, packs)


def _not_known(state: Interview) -> dict[str, Question]:
    """The questions that got a bare "I don't know", each named after its turn."""
    turns = (turn for turn in state.turns if turn.reply == "unknown" and not turn.statements)
    return {f"Q{turn.number}": turn.question for turn in turns if turn.question}


def _is_left_open(follow_up: FollowUp, was_not_known: bool) -> bool:
    move = move_of(follow_up)
    if move is None or move.reason == "open" or follow_up.answered:
        return False
    return move.lasts or was_not_known


def _unasked(state: Interview, world: Surroundings) -> Iterator[OpenQuestion]:
    """The costliest facets of the product's own topic that there was no room for."""
    packs = world.packs
    costly = [f for f in state.facets if f.importance >= _COSTLY_IF_MISSED and not f.essential]
    costly = [f for f in costly if f.status == "open" and pack_of(f.id) != BASE]
    if not costly:
        return
    topics = open_topics(state, packs)
    touched = {*asked_along(state, packs)} | {f.general for f in state.facets if not f.is_open}
    for known in costly:
        name = pack_of(known.id)
        if known.id in state.dismissed or known.general in touched or known.general != known.id:
            continue
        if name not in topics or not is_trusted(topics[name], packs):
            continue
        if packs.header(name).kind != "audience" and not is_answered(known.question, state, world):
            yield OpenQuestion(id=known.id, text=known.question)


def _listed(known: FacetState, state: Interview, packs: PackLibrary) -> OpenQuestion:
    """A broad question leans on the conversation around it, so its plainest wording is listed."""
    facet = packs.facet(known.id)
    if facet and facet.always and facet.dimension == "purpose":
        # A builder would ask what the problem is, and not for a story.
        facet = packs.general(facet)
    elif not facet or not facet.broad:
        return OpenQuestion(id=known.id, text=known.question)
    return OpenQuestion(id=known.id, text=in_language(facet, state.language).questions[-1])
