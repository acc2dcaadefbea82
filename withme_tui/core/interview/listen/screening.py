"""Sorting an answer's sentences into those that say something new and those that do not."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from withme_tui.core.language.chatter import is_chatter
from withme_tui.core.language.clean import straighten
from withme_tui.core.language.noise import is_noise
from withme_tui.core.language.replies import (
    asks_for_explanation,
    is_bare,
    is_closed_question,
    is_small_talk,
    non_answer,
    polarity,
    queries_a_word,
)
from withme_tui.core.language.reply_phrases import NonAnswer
from withme_tui.core.language.sentences import sentences
from withme_tui.core.language.signals import (
    count_examples,
    is_aside,
    is_denial,
    is_fragment,
    is_requirement,
)
from withme_tui.core.language.words import keywords, words
from withme_tui.core.model.statements import Statement

_UNDECIDED = ("unknown", "no_preference")
_GIVES_A_REASON = re.compile(r"(?i)(?:it's|it is|we're|we are|they're|because)\b")
_ECHO_SHARE = 0.6
_LONGEST_HEADING = 6
_LONGEST_REUSABLE = 3
_TURNS_MEANING = frozenset(
    """no not never only without can't don't cannot must may over under all before after on off up
    down to from and or""".split()
)


class Kept(NamedTuple):
    """A sentence that will be a statement."""

    text: str
    heading: str = ""
    """The heading or lead-in that it stands under."""
    is_repeat: bool = False
    """A short answer that also fitted an earlier question. It adds no words."""


class Screened(NamedTuple):
    """What an answer came to."""

    kept: list[Kept]
    non_answer: NonAnswer | None


def screen(text: str, question: str, live: Iterable[Statement]) -> Screened:
    """Drop non-answers, noise, echoes of the question and what is in the ledger already."""
    said = {_gist(statement.text) for statement in live}
    kept: list[Kept] = []
    passed_over: NonAnswer | None = None
    leading_none = ""
    for sentence, heading in _under_headings(text):
        if is_chatter(sentence):
            continue
        if is_bare(sentence) and non_answer(sentence, question) not in _UNDECIDED:
            if is_closed_question(question):
                kept += [] if kept else [Kept(sentence, is_repeat=True)]
            elif polarity(sentence):
                kept += (
                    [Kept(sentence, is_repeat=True)]
                    if _is_lone_yes(sentence, text, question)
                    else []
                )
            else:
                passed_over = passed_over or "none"
        elif (kind := non_answer(sentence, question)) and not (kept and _limits(sentence)):
            passed_over = passed_over or kind
            leading_none = leading_none or (sentence if kind == "none" and not kept else "")
        elif _says_nothing(sentence, question):
            continue
        elif (gist := _gist(sentence)) not in said:
            said.add(gist)
            kept.append(Kept(sentence, heading))
        elif sentence == text and question and _is_reusable(sentence):
            kept.append(Kept(sentence, is_repeat=True))
        else:
            passed_over = passed_over or "said_before"
    # In "No idea. Maybe 50 a day." the second sentence is the answer after all.
    if kept and passed_over in ("unknown", "none") and not _changes_subject(kept[0].text):
        passed_over = None
        # "Nothing. It's one page." gives a reason, which is no answer without its "Nothing".
        if leading_none and question and _GIVES_A_REASON.match(straighten(kept[0].text)):
            kept.insert(0, Kept(leading_none, is_repeat=True))
    # So is the first in "Dark green. You choose." and in "Email, like I said."
    if kept and passed_over in ("no_preference", "said_before") and is_fragment(kept[0].text):
        passed_over = None
    if kept and kept[0].text.endswith("?") and _opens_puzzled(text, question):
        # In "I don't follow. A fault in the kitchen? That is on paper." the guess is no answer.
        kept = kept[1:] or kept
    return Screened(_without_queries(kept, question), passed_over)


def _opens_puzzled(text: str, question: str) -> bool:
    return bool(question) and asks_for_explanation(sentences(text[:200])[0], question)


def _without_queries(kept: list[Kept], question: str) -> list[Kept]:
    """A lone "Email?" is a timid answer. In "Shifts? We have none." it is surprise."""
    is_query = len(kept) > 1 and queries_a_word(kept[0].text, question)
    is_denied = is_query and is_denial(kept[1].text)
    return kept[1:] if is_denied else kept


def is_heading(sentence: str) -> bool:
    """
    >>> is_heading("## Out of scope"), is_heading("It needs:"), is_heading("It needs search")
    (True, True, False)
    """
    marked = sentence.startswith("#") or sentence.rstrip("*_").endswith((":", "："))
    return marked and len(words(sentence)) <= _LONGEST_HEADING


def _under_headings(text: str) -> list[tuple[str, str]]:
    """Each sentence with its heading. A lead-in such as "It needs:" ends with its paragraph."""
    paired: list[tuple[str, str]] = []
    heading, position = "", 0
    for sentence in sentences(text):
        start = max(position, text.find(sentence[:20], position, position + 200))
        follows_heading = bool(paired) and paired[-1][0] == heading
        if "\n\n" in text[position:start] and not heading.startswith("#") and not follows_heading:
            heading = ""
        position = start + len(sentence)
        paired.append((sentence, "" if is_heading(sentence) else heading))
        heading = sentence if is_heading(sentence) else heading
    return paired


@lru_cache(maxsize=4096)
def _gist(sentence: str) -> tuple[str, ...]:
    """What two sentences share when one repeats the other, little words aside."""
    found = words(sentence)
    meaning = keywords(sentence)
    if len(meaning) < 2:
        return tuple(found) or (sentence,)
    turning = [word for word in found if word in _TURNS_MEANING or word.endswith("n't")]
    return (*dict.fromkeys(meaning), *sorted(set(turning)))


def _is_lone_yes(sentence: str, answer: str, question: str) -> bool:
    """A yes may agree with an example that the question gave. An "ok" says nothing."""
    return bool(question) and sentence == answer and not words(sentence)[0].startswith("ok")


def _limits(sentence: str) -> bool:
    """After "Me and his dad.", "Nobody else." is part of the answer."""
    found = words(sentence)
    return len(found) <= _LONGEST_REUSABLE and found[-1:] in (["else"], ["more"])


def _says_nothing(sentence: str, question: str) -> bool:
    is_puzzled = bool(question) and asks_for_explanation(sentence, question)
    return (
        is_puzzled or is_small_talk(sentence) or is_noise(sentence) or _echoes(sentence, question)
    )


def _changes_subject(sentence: str) -> bool:
    return is_aside(sentence) or is_requirement(sentence)


def _echoes(sentence: str, question: str) -> bool:
    asked, said = set(words(question)), set(words(sentence))
    return bool(asked) and said <= asked and len(said) >= _ECHO_SHARE * len(asked)


def _is_reusable(sentence: str) -> bool:
    found = words(sentence)
    is_concrete = count_examples(sentence) or any(word[0].isdigit() for word in found)
    return len(found) <= _LONGEST_REUSABLE and bool(is_concrete or {"me", "us"} & set(found))
