"""Telling what kind of reply a sentence is, when it is not a statement.

A phrase such as "no idea" decides only when nothing of substance is left beside it, so that
"No idea, maybe 50 a day" is still a statement.
"""

import re

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.patterns import compiled
from withme_tui.core.language.reply_phrases import (
    CONFUSED,
    NO,
    NON_ANSWERS,
    YES,
    NonAnswer,
)
from withme_tui.core.language.words import keywords, stem, words
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension

_SMALL_TALK = frozenset(
    stem(word)
    for word in """ah alright anyway afraid answer ask basically bit clue dunno eh er erm exactly
    fine frankly good great guess haha hard hm hmm hmmm honest honestly huh kind know later lol
    look mean mind moment never next nope nah oh ok okay particular point question right say
    second see sorry sort stage still suppose sure tbh tell thank thanks think thought time tough
    tricky truly truthfully uh um umm way well whatever whatsoever yeah yep absolutely totally
    completely simply seriously literally genuinely strong special specific there'd that'll i'm
    come comes back haven't hasn't wouldn't couldn't offhand top head idea maybe perhaps probably
    either best happy work ooh wait hang hold mate entirely obviously personally
    unfortunately apologies cheers pretty present far aware first god gosh wow hadn't""".split()
)
_JAPANESE_SMALL_TALK = re.compile(
    r"すみません|ごめんなさい|正直|ちょっと|今のところ|いまのところ|今は|現時点|特に|全く|全然"
    r"|本当に|申し訳(?:ない|ありません|ございません)|実は|別に|他に|ほかに|その(?:点|辺)|について"
    r"|と思(?:います|う)"
    r"|お願いします|えー+と?|うー+ん|そうですね|よく|まだ|それ|ですね|です|ます"
    r"|[はがもにでねよかけどの、。]"
)
_JUMP = re.compile(
    r"\W*(?:let's|let us|can we|could we|i(?:'d like| want) to) "
    r"(?:talk about|discuss|(?:move|jump|skip|go|turn)(?: on| ahead)? to) (?:the )?(\w+)"
    r"(?: (?:now|first|instead|please|next))?\W*$"
)
_CLOSED_QUESTION = re.compile(
    r"(?:^|[.,”] )(?:is|are|do|does|did|should|will|would|can|could|must|may|has|have)\b[^.,]*\?"
    r"|(?:あります|必要です|いいです|合っています|当てはまります)か",
    re.IGNORECASE,
)
_QUERY = re.compile(r"[^?]*\b(?:what|which|who|whose|where)\b[^?]*\?+")
_INVITES_QUESTIONS = re.compile(r"\b(?:ask|questions?|wonder|find out|know)\b")
_SOMEONE_KNOWS = re.compile(
    r"\b(?:(?:would|will|might|should|'d) know|knows|(?:does|handles|decides|deals with) (?:all )?"
    r"(?:it|that|this)|ask (?:\w+ )?\w+)\W*$"
)
_ASK_SOMEONE = re.compile(
    r"(?:(?:i|we|you)(?:'d|'ll| would| will)? (?:have|need) to|you'd better|best to|better) "
    r"(?:ask|check with) (?:(?:my|our|the) (?:\w+ ){0,2}?)?\w+"
    r"(?: about (?:that|this|it))?\W*"
    r"|(?:(?:my|our) )?(?!you )\w+ (?:might|would) know\W*"
    r"|(?:my|our) \w+ (?:does|handles|deals with) all (?:of )?that\W*"
)
_LONGEST_QUERY = 5
_LONGEST_REQUEST = 120
_LONGEST_NON_ANSWER = 400


def _fold(text: str) -> str:
    return " ".join(straighten(text).lower().split())


def _is_small_talk(text: str, allowed: frozenset[str] = frozenset()) -> bool:
    rest = keywords(_JAPANESE_SMALL_TALK.sub(" ", text))
    return all(word in _SMALL_TALK or word in allowed for word in rest)


def non_answer(sentence: str, question: str = "") -> NonAnswer | None:
    """The kind of non-answer that the sentence is, or None when it says something.

    >>> [non_answer(s) for s in ("None.", "Up to you", "Honestly, I have no idea", "分かりません")]
    ['none', 'no_preference', 'unknown', 'unknown']
    >>> non_answer("No idea, maybe 50 a day") is None
    True
    """
    if len(sentence) > _LONGEST_NON_ANSWER:
        return None
    rest = _fold(sentence).rstrip(".!。")
    found: list[NonAnswer] = []
    for kind, pattern in NON_ANSWERS.items():
        rest, count = compiled(pattern).subn(" ", rest)
        found += [kind] * bool(count)
    if not found or _is_the_answer(sentence, question):
        return None
    # "I don't care about colours" only repeats the question, but "No deadline" answers it.
    echoed = frozenset() if found[0] == "none" else frozenset(keywords(question))
    return found[0] if _is_small_talk(rest, echoed) else None


def _is_the_answer(sentence: str, question: str) -> bool:
    """Nobody may be who looks after it, and nothing may be how much there is to spend."""
    said, asked = _fold(sentence), _fold(question)
    if asked.startswith("who will"):
        return bool(re.fullmatch(r"(?:nobody|no one)\W*", said))
    return asked.startswith("how much") and bool(re.match(r"nothing|zero", said))


def polarity(text: str) -> bool | None:
    """True when the text opens with a yes, False with a no, and otherwise None.

    >>> polarity("Yes, by email"), polarity("Nope."), polarity("Nobody")
    (True, False, None)
    """
    folded = _fold(text)
    return False if compiled(NO).match(folded) else True if compiled(YES).match(folded) else None


def is_bare(text: str) -> bool:
    """Whether the text is a yes or a no with nothing else of substance.

    >>> is_bare("Yes, that looks right."), is_bare("Yes, by email")
    (True, False)
    """
    folded = _fold(text)
    opening = compiled(NO).match(folded) or compiled(YES).match(folded)
    is_subject = folded.startswith("no one")
    return bool(opening and not is_subject and _is_small_talk(folded[opening.end() :]))


def is_small_talk(sentence: str) -> bool:
    """Whether the sentence is only noises such as "Hmm, let me think".

    >>> is_small_talk("Hmm, let me think."), is_small_talk("Just me.")
    (True, False)
    """
    opening = re.match(
        r"\W*(?:h+m+|u+[mh]+|e+r+m*|oh|ah|well|(?:no\W+)?wait|hang on|hold on|sorry|let me|thanks?"
        r"|lol|haha|honestly\W*$|please\W*$|seriously\W*$|anyway|gosh|wow|good (?:point|question)"
        r"|うー+ん|えー)",
        _fold(sentence),
    )
    return bool(opening) and _is_small_talk(
        re.sub(r"\b(?:just|only) (?:me|us)\b", "self", _fold(sentence))
    )


def asks_for_explanation(text: str, question: str = "") -> bool:
    """Whether the text is all puzzlement, or a short question about the question.

    >>> asks_for_explanation("What do you mean?"), asks_for_explanation("What they owe")
    (True, False)
    >>> [asks_for_explanation(s, "What is on the list?") for s in ("Which list?", "Why pay?")]
    [True, False]
    """
    if len(text) > _LONGEST_REQUEST:
        return False
    said = _fold(text)
    clauses = re.split(r"(?<=[,.?!]) ", said)
    confused = compiled(CONFUSED).match
    rest = [clause for clause in clauses if not confused(clause)]
    if confused(said) or (rest != clauses and all(queries_a_word(c, question) for c in rest)):
        return True
    is_short_question = len(said.split()) <= _LONGEST_QUERY and bool(_QUERY.fullmatch(said))
    if not is_short_question or _INVITES_QUESTIONS.search(question) or said == _fold(question):
        return False
    about = set(keywords(said))
    return said.startswith(("who,", "what,")) or bool(about and about <= set(keywords(question)))


def queries_a_word(sentence: str, question: str) -> bool:
    """Whether it only hands back some of the question's words, with a question mark.

    >>> [queries_a_word(s, "Which shifts are hard to fill?") for s in ("Shifts?", "Nights?")]
    [True, False]
    """
    if not sentence.endswith("?") or len(sentence.split()) > _LONGEST_QUERY:
        return False
    return bool(keywords(sentence)) and set(words(sentence)) <= set(words(question))


def defers_to_someone(sentence: str) -> bool:
    """Whether the speaker does not know, and says who would.

    >>> defers_to_someone("No idea, the school would know."), defers_to_someone("No idea, maybe 5")
    (True, False)
    """
    if _ASK_SOMEONE.fullmatch(_fold(sentence)):
        return True
    opening, _, rest = _fold(sentence).partition(", ")
    return bool(_SOMEONE_KNOWS.search(rest)) and non_answer(opening) == "unknown"


def requested_dimension(text: str) -> Dimension | None:
    """
    >>> requested_dimension("Can we talk about constraints first?")
    'constraints'
    """
    match = len(text) <= _LONGEST_REQUEST and _JUMP.match(_fold(text))
    named = stem(match[1].replace("iour", "ior")) if match else ""
    return next((dimension for dimension in DIMENSIONS if stem(dimension) == named), None)


def is_closed_question(question: str) -> bool:
    """Whether a yes or a no answers it.

    >>> is_closed_question("Must it work offline?"), is_closed_question("Who will use it?")
    (True, False)
    """
    return bool(_CLOSED_QUESTION.search(question))
