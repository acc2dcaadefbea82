"""Wording the worthiest candidates: importance makes the shortlist, and the reward orders it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from withme_tui.core.interview.ask.drafts import Candidate, scored
from withme_tui.core.interview.ask.follow_ups import question_for
from withme_tui.core.interview.ask.progress import asked_turns
from withme_tui.core.interview.ask.said import is_answered
from withme_tui.core.interview.ask.topics import weighted_importance
from withme_tui.core.interview.ask.wording import in_language, wordings
from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.likeness import word_overlap
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FollowUp, Question, QuestionKind
from withme_tui.core.packs.library import PackLibrary, pack_of
from withme_tui.core.packs.model import Facet
from withme_tui.core.scoring.reward import LOW_AT

SHORTLIST = 4
_FEWEST_DRAFTS, _MOST_OTHERS = 3, 4
_EQUALLY_IMPORTANT = 0.05
_SAME_QUESTION = 0.8

_MENTIONED = Phrase("Asked because you mentioned “{cue}”.", "「{cue}」とおっしゃったので伺います。")
_TOPIC = Phrase("Asked because of the topic: {title}.", "お話に関連して伺います。")
_GUESSED = Phrase(
    "A guess at the topic: {title}. If that is wrong, say “wrong topic”.",
    "お話から推測して伺います。違っていたら「関係ない」とお答えください。",
)
_ONCE_MORE = Phrase(
    "You weren't sure earlier. A rough guess helps, or it can stay open.",
    "先ほどは未定とのことでした。おおよそでも、未定のままでも構いません。",
)


def shortlist(
    ranked: Sequence[Candidate],
    kind: QuestionKind,
    state: Interview,
    world: Surroundings,
    others: Sequence[Candidate] = (),
) -> list[Question]:
    """A few drafts, with the one to ask first. `others` may only be alternatives to it.

    Among the most important, the reward and the wording's history decide. A less important draft
    never comes first, so no wording can buy its way to the top.
    """
    drafted = list(islice(_drafted(ranked, kind, state, world), SHORTLIST))
    if not drafted:
        return []
    floor = drafted[0][0].priority - _EQUALLY_IMPORTANT
    leading = [question for candidate, question in drafted if candidate.priority >= floor]
    # In gap analysis every dimension is resolved, so the reward no longer tells questions apart.
    first = leading[0] if kind == "gap" else max(leading, key=lambda q: _merit(q, world))
    rest = [question for _, question in drafted if question is not first]
    spares = _drafted(_varied(others, state), kind, state, world)
    while not _offers_a_choice(first, rest) and (spare := next(spares, None)):
        rest.append(spare[1])
    return with_alternatives(first, rest)


def _offers_a_choice(first: Question, rest: Sequence[Question]) -> bool:
    if first.kind == "gap":
        return len(rest) + 1 >= SHORTLIST
    return len({_total(question) for question in (first, *rest)}) >= _FEWEST_DRAFTS


def _varied(others: Sequence[Candidate], state: Interview) -> list[Candidate]:
    """The best of each dimension first, since a reward depends mostly on the dimension."""
    best = {candidate.dimension: candidate for candidate in reversed(others)}
    ordered = sorted(others, key=lambda candidate: best[candidate.dimension] is not candidate)
    # At first the dimensions are all alike, and only a wording can make a difference.
    return ordered if not state.questions_asked else ordered[:_MOST_OTHERS]


def with_alternatives(first: Question, others: Sequence[Question]) -> list[Question]:
    """The question, then those that differ from it in reward and do not outrank it, if any do."""
    if first.kind == "gap":
        return [first, *others][:SHORTLIST]
    by_reward = {_total(question): question for question in reversed(others)}
    behind = [by_reward[total] for total in sorted(by_reward)[::-1] if total < _total(first)]
    ahead = [question for total, question in by_reward.items() if total > _total(first)]
    same = (q for q in others if all(q is not each for each in (*behind, *ahead)))
    spare = [*ahead[::-1], *same]
    return [first, *behind, *spare[: max(0, _FEWEST_DRAFTS - 1 - len(behind))]][:SHORTLIST]


def _drafted(
    ranked: Sequence[Candidate], kind: QuestionKind, state: Interview, world: Surroundings
) -> Iterator[tuple[Candidate, Question]]:
    """Each candidate as a question, unless that has been asked or answered in other words."""
    asked: list[Sentence] = []
    for candidate in ranked:
        subject = candidate.subject
        if isinstance(subject, FollowUp):
            own_kind: QuestionKind = "gap" if kind == "gap" else "probe"
            yield candidate, scored(question_for(subject, state, own_kind), state)
            continue
        question = _best_wording(candidate, subject, kind, state, world)
        if candidate.is_narrow and not candidate.is_essential:
            sentence = read(question.text)
            asked = asked or [read(earlier.text) for earlier, _ in asked_turns(state)]
            # Two questions about one feature share most of their words and still differ.
            repeats = not subject.verbs and max(word_overlap(sentence, asked), default=0)
            if repeats >= _SAME_QUESTION or is_answered(question.text, state, world):
                continue
            asked.append(sentence)
        yield candidate, question


def _total(question: Question) -> float:
    return round(question.reward.total_reward, 2) if question.reward else 0.0


def _merit(question: Question, world: Surroundings) -> float:
    return _total(question) + world.recall.wording_bias.get(question.wording, 0.0)


def _reason(facet: Facet, state: Interview, packs: PackLibrary) -> str:
    topic = next((topic for topic in state.topics if topic.pack == pack_of(facet.id)), None)
    if topic is None or not (topic.cue or topic.guessed):
        return ""
    header = packs.header(topic.pack)
    # What comes with every site needs no reason, and "because you mentioned sell" would be none.
    if header.general:
        return ""
    if topic.guessed:
        return _GUESSED.said(state.language, title=header.title.lower())
    # A cue such as "tells me if", or the stem of a Japanese verb, makes no sense quoted.
    cue = read(topic.cue)
    if len(cue.keywords) < len(cue.words):
        return _TOPIC.said(state.language, title=header.title.lower())
    return _MENTIONED.said(state.language, cue=topic.cue)


def _best_wording(
    candidate: Candidate, facet: Facet, kind: QuestionKind, state: Interview, world: Surroundings
) -> Question:
    """The pack's first wording, unless it scores low, has fared worse, or was already tried."""
    local = in_language(facet, state.language)
    reason = _reason(facet, state, world.packs)
    asking = partial(
        Question,
        kind=kind,
        dimension=facet.dimension,
        facet=facet.id,
        ideas=local.ideas,
        reason=_ONCE_MORE.said(state.language) if candidate.is_second_offer else reason,
        why=local.why,
        importance=max(1, round(weighted_importance(facet, state))),
    )
    options = wordings(facet, state, world.packs)
    if candidate.asks_for_more and local.more and "{" not in options[0][0]:
        options = [(local.more, local.more)]
    elif facet.also_asks and any(
        f.general in facet.also_asks and not f.is_open for f in state.facets
    ):
        options = options[-1:]
    tried = {turn.question.wording for turn in state.turns if turn.question}
    options.sort(key=lambda option: option[0] in tried)
    if candidate.is_narrow and options[0][0] not in tried and "{" not in options[0][0]:
        options.sort(key=lambda option: -world.recall.wording_bias.get(option[0], 0.0))
    drafts = (scored(asking(text=text, wording=wording), state) for wording, text in options)
    first = next(drafts)
    if kind != "probe" or _total(first) > LOW_AT:
        return first
    return next((draft for draft in drafts if _total(draft) > LOW_AT), first)
