"""Holding a model's question to the standard of a pack's, and letting it join the drafts."""

import re
from typing import NamedTuple

from withme_tui.core.interview.ask.drafts import scored
from withme_tui.core.interview.ask.wording import LONGEST_QUESTION
from withme_tui.core.language.clean import clean
from withme_tui.core.language.sentences import sentences
from withme_tui.core.language.words import count_words, is_japanese, is_unspaced, keywords, words
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import BUDGETED_KINDS, Question
from withme_tui.core.scoring.reward import LOW_AT

MOST_WORDS = LONGEST_QUESTION
MOST_IDEAS = 3
_FEWEST_WORDS = 3
_MOST_IDEA_WORDS = 14
_LONGEST_WORD = 40
# Segmenting counts each particle and ending as a word.
_UNSPACED_ALLOWANCE = 1.6
_SAME_QUESTION = 0.6
_DECORATION = re.compile(r"^(?:\W*(?:question|q)\s*\d*\s*[:.]|\d+[.)]\s|[-*•>#\s\"“「])+", re.I)
_NOT_PROSE = re.compile(r"[{}<>`|\\]|\*\*|://|\bS\d+\b")
_SECOND_QUESTION = re.compile(
    r"(?:,|\band)\s+(?:and\s+)?(?:what|how|why|who)\b(?! many| much)", re.I
)


class Draft(NamedTuple):
    """A model's wording for one facet's question, with example answers."""

    facet: str
    text: str
    ideas: tuple[str, ...] = ()


def one_line(text: object) -> str:
    """Whatever a model put in a field, as one clean line.

    >>> one_line("a\\n b"), one_line(None)
    ('a b', '')
    """
    return " ".join(clean(text).split()) if isinstance(text, str) else ""


def tidied(text: object) -> str:
    """
    >>> tidied('**Question 1:** "Who signs it off?"')
    'Who signs it off?'
    """
    return _DECORATION.sub("", one_line(text)).rstrip('*"”」 ')


def inquiry_in(reply: str) -> str:
    """The question that a reply in prose ends on, if it asks one.

    >>> inquiry_in("That sounds hard. What happened last time? Take your time.")
    'What happened last time?'
    """
    asked = [line for line in map(tidied, sentences(clean(reply))) if line.endswith(("?", "？"))]
    return asked[-1] if asked else ""


def ideas_in(offered: object) -> tuple[str, ...]:
    """The example answers that are short enough to insert and edit."""
    ideas = (tidied(idea).rstrip(".。") for idea in offered) if isinstance(offered, list) else ()
    fit = (
        idea
        for idea in ideas
        if words(idea) and _has_length(idea, 1, _MOST_IDEA_WORDS) and not re.search("[?？]", idea)
        if not _NOT_PROSE.search(idea)
    )
    return tuple(dict.fromkeys(fit))[:MOST_IDEAS]


def flaw_in(text: str, state: Interview) -> str:
    """Why a question cannot be asked, in words for the model. Nothing when it can."""
    if not text.endswith(("?", "？")):
        return "It must be a question that ends in a question mark."
    marks = text.count("?") + text.count("？")
    if marks > 1 or len(sentences(text)) > 1 or _SECOND_QUESTION.search(text):
        return "It must be one sentence that asks one thing."
    if not _has_length(text, _FEWEST_WORDS, MOST_WORDS):
        return f"It must have {_FEWEST_WORDS} to {MOST_WORDS} words."
    if _NOT_PROSE.search(text):
        return "It must be plain words, with no markup, links, placeholders or statement ids."
    if is_japanese(text) != (state.language == "ja"):
        return f"It must be in {'Japanese' if state.language == 'ja' else 'English'}."
    if any(is_same(text, turn.question.text) for turn in state.turns if turn.question):
        return "That has been asked already. Ask about something that is still unknown."
    return ""


def is_same(first: str, second: str) -> bool:
    """
    >>> is_same("Who books the rooms?", "Who will book a room?")
    True
    """
    ours, theirs = set(keywords(first)), set(keywords(second))
    shared = bool(ours) and len(ours & theirs) >= _SAME_QUESTION * len(ours | theirs)
    return shared or words(first) == words(second)


def is_draftable(question: Question | None) -> bool:
    """Checks and choices keep their fixed wording, and a person's own question is their own."""
    return (
        question is not None
        and question.kind in BUDGETED_KINDS
        and question.author == "withme"
        and question.dimension is not None
        and not question.choices
    )


def is_weak(text: str, offline: Question, state: Interview) -> bool:
    """Low by its wording's fault. On a resolved dimension every question is low."""
    total = _total(scored(offline.but(text=text), state))
    return total <= LOW_AT and total < _total(scored(offline, state))


def with_draft(state: Interview, draft: Draft, may_lead: bool) -> Interview:
    """Add a draft at the end, so that no number moves. Only before the question has been shown
    may it take that question's place, and then only with a reward at least as high."""
    rivals = [question for question in state.drafts if question.facet == draft.facet]
    if not rivals or not all(map(is_draftable, rivals)) or flaw_in(draft.text, state):
        return state
    if any(words(draft.text) == words(question.text) for question in state.drafts):
        return state
    ideas = draft.ideas or rivals[0].ideas
    ours = scored(rivals[0].but(text=draft.text, ideas=ideas, wording="", author="model"), state)
    if may_lead and state.question in rivals and _total(ours) >= _total(state.question):
        return state.but(question=ours, drafts=(ours, *state.drafts))
    return state.but(drafts=(*state.drafts, ours))


def _total(question: Question | None) -> float:
    return question.reward.total_reward if question and question.reward else 0.0


def _has_length(text: str, fewest: int, most: int) -> bool:
    allowed = most * (_UNSPACED_ALLOWANCE if is_unspaced(text) else 1)
    has_words = all(len(word) <= _LONGEST_WORD for word in text.split()) or is_unspaced(text)
    return has_words and fewest <= count_words(text) <= allowed
