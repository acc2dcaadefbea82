"""Sorting what was typed into what is kept and what is set aside. Nothing is dropped."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from withme_tui.core.documents.passages import passages_in
from withme_tui.core.interview.listen.noise import is_noise
from withme_tui.core.interview.listen.remarks import Remark, remarks_in
from withme_tui.core.interview.listen.shaping import shaped
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import IDEA, AsideKind, Statement

_NON_ANSWERS: frozenset[Remark] = frozenset({"no_preference", "unknown", "none", "skip", "no"})
# These may share a sentence with an answer. A "no idea" there is part of the answer.
_SEPARABLE: frozenset[Remark] = frozenset(
    {"said_before", "off_topic", "finish", "progress", "recommend", "explain", "courtesy"}
)
_TAG = Pattern("like|as i just? said|say|mentioned (already|before|earlier)?")
_CLOSED_QUESTION = Pattern(
    "(^|,) (is|are|do|does|did|should|will|would|can|could|must|may|has|have) ... ? !or",
    "(あります|必要です|いいです|合っています|当てはまります) か",
)
_ASKS_AN_AMOUNT = Pattern("^ how much")
_OFFERS_EXAMPLES = re.compile(r": |, such as")
_ECHO_SHARE = 0.6
_LONGEST_REUSABLE = 3
_EDGES = " ,;:-–—、"


class SetAside(NamedTuple):
    """Words that will be an aside, with what they say to the interviewer."""

    text: str
    kind: AsideKind
    remarks: frozenset[Remark] = frozenset()
    lead_in: str = ""


def sorted_out(
    text: str, question: Question | None, live: Sequence[Statement]
) -> tuple[list[Fact], list[SetAside]]:
    """The passages that will be statements, and the asides."""
    asked = question.text if question else ""
    # To "Did I miss anything?", a yes or a no says nothing of the product.
    takes_a_yes = not (question and question.check == "anything_missed")
    idea = next((statement.text for statement in live if statement.facet == IDEA), "")
    said = {repeat_key(s.text, s.lead_in): s.asked for s in live}
    kept: list[Fact] = []
    set_aside: list[SetAside] = []
    for passage in shaped(passages_in(text)):
        if not passage.ticked:
            set_aside.append(SetAside(passage.text, "remark", lead_in=passage.lead_in))
            continue
        # A list item, a line of code or a command is never a remark or noise, and is never cut.
        if passage.form == "prose" and not passage.lead_in.endswith((":", "：")):
            words, asides = _without_remarks(passage.text, asked, idea, takes_a_yes and not kept)
            set_aside += asides
            if not words:
                continue
            passage = passage.but(text=words)
        key = repeat_key(passage.text, passage.lead_in)
        if key in said and not _answers_afresh(passage, asked, said[key]):
            set_aside.append(SetAside(passage.text, "repeat", lead_in=passage.lead_in))
        else:
            said[key] = asked
            kept.append(passage)
    return kept, set_aside


def repeat_key(text: str, lead_in: str) -> tuple[str, str]:
    """What two statements share when one is the other word for word, under the same lead-in."""
    words = " ".join(text.split()).rstrip(".!。")
    return words[:1].lower() + words[1:], lead_in


def is_closed(question: str) -> bool:
    """Whether a yes or a no answers it.

    >>> is_closed("Must it work offline?"), is_closed("Who will use it?")
    (True, False)
    """
    last = passages_in(question)[-1:]
    return any(_CLOSED_QUESTION.fits(read(passage.text)) for passage in last)


def pieces(sentence: Sentence) -> list[tuple[int, int]]:
    """Where the stretches between its pauses and before each "but" start and end."""
    cuts = {token.end for token in sentence.tokens if token.kind == "pause" and not token.quoted}
    cuts |= {clause.start for clause in sentence.clauses if clause.link in ("but", "except")}
    cuts |= {edge for tag in _TAG.find(sentence) for edge in (tag.start, tag.end)}
    edges = sorted(cuts | {0, len(sentence.text)})
    spans = pairwise(edges)
    return [(start, end) for start, end in spans if sentence.text[start:end].strip(_EDGES + ".!?")]


def opens_with_none(sentence: Sentence) -> bool:
    """As in "Nothing, we have always managed"."""
    spans = pieces(sentence)
    return len(spans) > 1 and "none" in remarks_in(read(sentence.text[: spans[0][1]].strip(_EDGES)))


def _only_addresses_us(sentence: Sentence) -> bool:
    is_to_us = any(clause.actor == "you" for clause in sentence.clauses)
    return is_to_us and not sentence.quantities and not any(c.modal for c in sentence.clauses)


def _hands_a_word_back(sentence: Sentence, question: str) -> bool:
    """ "Prices?" is surprise at the question. To "Daily or weekly?", "Weekly?" is an answer."""
    asked = read(_OFFERS_EXAMPLES.split(question)[0])
    is_echo = bool(sentence.keywords) and {*sentence.words} <= {*asked.words}
    return is_echo and sentence.is_question and sentence.is_fragment and "or" not in asked.words


def _without_remarks(
    text: str, question: str, idea: str, is_first: bool
) -> tuple[str, list[SetAside]]:
    sentence = read(text)
    if remarks := remarks_in(sentence, question, idea):
        if _is_an_answer(sentence, remarks, question, is_first):
            return text, []
        return "", [SetAside(text, "non_answer" if remarks & _NON_ANSWERS else "remark", remarks)]
    if is_noise(sentence) or _echoes(sentence, question):
        return "", [SetAside(text, "noise")]
    if _hands_a_word_back(sentence, question):
        return "", [SetAside(text, "remark")]
    if opens_with_none(sentence) and _only_addresses_us(sentence):
        return "", [SetAside(text, "non_answer", frozenset({"none"}))]
    spans = pieces(sentence)
    before, after = [], []
    while len(spans) > 1 and (aside := _separable(text, spans[0], question, idea)):
        before.append(aside)
        del spans[0]
    while len(spans) > 1 and (aside := _separable(text, spans[-1], question, idea)):
        after.append(aside)
        del spans[-1]
    if not before and not after:
        return text, []
    rest, asides = _without_remarks(
        text[spans[0][0] : spans[-1][1]].strip(_EDGES), question, idea, is_first
    )
    return rest, [*before, *asides, *reversed(after)]


def _separable(text: str, span: tuple[int, int], question: str, idea: str) -> SetAside | None:
    piece = read(text[span[0] : span[1]].strip(_EDGES))
    # One word may be an item in a list, as "help" and "done" are, or the "Sorry" of a correction.
    if len(piece.words) < 2:
        return None
    remarks = remarks_in(piece, question, idea)
    return SetAside(piece.text, "remark", remarks) if remarks & _SEPARABLE else None


def _is_an_answer(
    sentence: Sentence, remarks: frozenset[Remark], question: str, is_first: bool
) -> bool:
    if not question or not is_first:
        return False
    if remarks - {"courtesy"} in ({"yes"}, {"no"}):
        return is_closed(question)
    return sentence.words[:1] in (("nothing",), ("zero",)) and _ASKS_AN_AMOUNT.fits(read(question))


def _echoes(sentence: Sentence, question: str) -> bool:
    asked, said = set(read(question).words), set(sentence.words)
    return bool(asked) and said <= asked and len(said) >= _ECHO_SHARE * len(asked)


def _answers_afresh(passage: Fact, question: str, earlier_question: str) -> bool:
    """The question is a short answer's lead-in: "Just me" may answer two of them."""
    sentence = read(passage.text)
    is_short = len(sentence.words) <= _LONGEST_REUSABLE and sentence.is_fragment
    return is_short and bool(question) and not passage.lead_in and question != earlier_question
