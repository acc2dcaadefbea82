"""A question from a model or an agent: where it belongs, and what is weak about it."""

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.ask.budget import questions_left
from withme_tui.core.interview.ask.drafts import scored
from withme_tui.core.interview.denials import Said
from withme_tui.core.interview.faithfulness import addition
from withme_tui.core.interview.offers import facet_named, named, one_line
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.likeness import word_overlap
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.limits import MAX_QUESTION_CHARACTERS
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Ask
from withme_tui.core.model.questions import FacetState, Question, QuestionKind
from withme_tui.core.scoring.dag import blockers
from withme_tui.core.scoring.reward import LOW_AT, target_dimension
from withme_tui.core.scoring.uncertainty import is_resolved

_SAME_POINT, _SAME_WORDS = 0.7, 0.8
_USUAL_IMPORTANCE = 4
_LONGEST_LABEL, _LONGEST_IDEA, _MOST_IDEAS = 60, 120, 4
_PLAIN_CLARITY = 0.8
_ANYTHING_MISSED = Pattern(
    "i|we have? miss|missed|forgotten anything", "anything else? that? i|we have? missed|forgotten"
)
_SECOND_QUESTION = Pattern(", and what|how|why|who|when|where|which")


def question_from(state: Interview, ask: Ask, world: Surroundings) -> Question:
    """The question, filed and scored like any draft."""
    for text in (ask.text, ask.why, ask.recommendation, ask.recommendation_reason):
        if len(text) > MAX_QUESTION_CHARACTERS:
            raise WithmeError(
                f"Each part of a question has at most {MAX_QUESTION_CHARACTERS:,} characters."
            )
    text = one_line(ask.text)
    if not read(text).words:
        raise WithmeError("There is no question to put. Give its text.")
    about = named(state, ask.about)
    facet = _facet(state, ask, text, world)
    dimension = facet.dimension if facet else ask.dimension or target_dimension(text)
    dimension = dimension or (about[0].dimension if about else None)
    is_closing = not ask.recommendation and _ANYTHING_MISSED.fits(read(text))
    ideas = (one_line(idea) for idea in ask.ideas if len(idea) <= _LONGEST_IDEA)
    question = Question(
        text=text,
        kind=_kind(state, dimension),
        dimension=dimension,
        check="anything_missed" if is_closing else None,
        facet=facet.id if facet else "",
        about=tuple(statement.id for statement in about),
        label="" if is_closing else _label(ask.label, text),
        recommendation=one_line(ask.recommendation),
        recommendation_reason=one_line(ask.recommendation_reason),
        ideas=tuple(dict.fromkeys(filter(None, ideas)))[:_MOST_IDEAS],
        why=one_line(ask.why),
        importance=facet.importance if facet else _USUAL_IMPORTANCE,
        author=ask.author,
    )
    return scored(question, state)


def weaknesses(state: Interview, question: Question) -> list[str]:
    """Why the question's reward is low, or its moment poor, in words for its author."""
    found = []
    dimension, reward = question.dimension, question.reward
    if was_asked(state, question.text):
        found.append("It repeats a question that was asked already.")
    if asks_several(question.text):
        found.append("It asks more than one thing.")
    elif reward and reward.components.clarity <= _PLAIN_CLARITY:
        found.append("It is unclear: it has no question mark, is over 30 words, or hedges.")
    waiting = blockers(dimension, state.uncertainties, state.assumed) if dimension else ()
    # A follow-up may come in any phase.
    if waiting and question.kind in ("survey", "probe") and not question.about:
        beyond = " for more than a light survey" if question.kind == "survey" else ""
        needs = " and ".join(waiting)
        found.append(f"It is premature{beyond}: {dimension} builds on {needs}, not yet clear.")
    if dimension is None and question.kind != "opening":
        found.append("It names no dimension, so it counts towards none.")
    # Any question on a resolved dimension scores low, however good it is.
    is_telling = not (dimension and is_resolved(state.uncertainties[dimension]))
    if reward and reward.total_reward <= LOW_AT and is_telling:
        found.append(f"Its reward is low, {reward.total_reward:.2f}: it is vague or technical.")
    if question.is_budgeted and questions_left(state) < 1:
        found.append(f"It is past the {state.budget} questions that the person agreed to.")
    return found


def was_asked(state: Interview, text: str) -> bool:
    asked = [read(turn.question.text) for turn in state.turns if turn.question]
    ours = read(text)
    is_alike = max(word_overlap(ours, asked), default=0) >= _SAME_WORDS and len(ours.keywords) > 1
    return is_alike or any(ours.words == other.words for other in asked)


def asks_several(text: str) -> bool:
    sentence = read(text)
    marks = sum("?" in token.word and not token.quoted for token in sentence.tokens)
    return marks > 1 or _SECOND_QUESTION.fits(sentence)


def surveyed(state: Interview) -> set[Dimension | None]:
    return {t.question.dimension for t in state.turns if t.question and t.question.kind == "survey"}


def _kind(state: Interview, dimension: Dimension | None) -> QuestionKind:
    phase = state.interrupted or state.phase
    if phase in ("0", "1"):
        return "opening"
    if phase == "2-1" and dimension and dimension not in surveyed(state):
        return "survey"
    return "gap" if phase == "4" else "probe"


def _facet(state: Interview, ask: Ask, text: str, world: Surroundings) -> FacetState | None:
    """The facet that the author names, or else an open one with that label or that point."""
    if ask.facet:
        if facet := facet_named(state, ask.facet):
            return facet
        # Its topic may have gone to sleep since the brief listed it.
        if world.packs.facet(ask.facet):
            return None
        name = shorten(one_line(ask.facet), 40)
        raise WithmeError(f"There is no facet {name}. Name an open one, or leave it out.")
    fitting = [
        f for f in state.facets if f.status == "open" and ask.dimension in (None, f.dimension)
    ]
    if labelled := [f for f in fitting if f.label.casefold() == ask.label.strip().casefold()]:
        return labelled[0]
    likeness = world.likeness(read(text), [read(facet.question) for facet in fitting])
    best = max(likeness, default=0)
    return fitting[likeness.index(best)] if best >= _SAME_POINT else None


def _label(offered: str, question: str) -> str:
    """A label goes into the spec unasked, so it may say nothing that the question did not."""
    label = one_line(offered).rstrip(":：")
    if not label or len(label) > _LONGEST_LABEL:
        return ""
    # A label is in title case as often as not, and need share no word with its question.
    asked, plain = read(question), read(label[0] + label[1:].lower())
    return "" if addition(plain, [Said(asked)], is_heading=True) else label
