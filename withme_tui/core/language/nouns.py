"""Picking out the actors, objects and actions that a person names.

One garbled question costs more trust than ten tailored ones earn, so a word is taken only when
a word list knows it and its neighbours show that it is used as a noun.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from withme_tui.core.language.inflect import singular, verb_forms, with_article
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.language.stems import STOP_WORDS

_DETERMINERS = frozenset(
    """a an the each every my our their his her its your all any new many some several these those
    own other two three four five six seven eight nine ten per""".split()
)
_PREPOSITIONS = frozenset(
    "of for with about by from between and or , : let lets help helps".split()
)
_SUBJECTS = frozenset("it that which who he she app system tool site website".split())
_MODALS = frozenset("can should must will need needs want may could shall only".split())
# "A booking system" is about bookings, while "the order history" is not about one order.
_PRODUCT_WORDS = frozenset(
    """management tracking tracker system app application platform website site tool manager
    sharing booking rental planner organiser organizer scheduling library catalogue catalog
    directory marketplace portal register inventory reservation ordering""".split()
)
# These name a record only in the plural: "my class" and "the paper" mean other things.
_SURE_ONLY_IN_PLURAL = frozenset(
    """case class part match deal post paper offer plot flat goal challenge report collection device
    activity experiment product machine model note sale story property""".split()
)
# Actions worth walking through step by step. Looking at something is not one, and nobody can
# "compare an estimate" or "sort a photo".
_PASSIVE_VERBS = frozenset(
    """see view show display read browse manage handle track showcase list store take check
    watch compare sort search organise organize collect catalogue catalog""".split()
)


class Mention(NamedTuple):
    """A noun in the singular, or an action such as "book an appointment"."""

    role: Literal["actor", "object", "action"]
    text: str
    acts: bool = False
    """For an actor: the sentence says what they do."""
    several: bool = False
    """For an actor: there is more than one of them."""


@lru_cache(maxsize=256)
def mentions(sentence: Sentence) -> tuple[Mention, ...]:
    """
    >>> from withme_tui.core.language.sentence import read
    >>> [m.text for m in mentions(read("Patients should book appointments with a dentist."))]
    ['patient', 'appointment', 'book an appointment', 'dentist']
    >>> mentions(read("It books nothing, in order to keep the customer data safe."))
    ()
    """
    tokens = [token.word for token in sentence.tokens]
    found: list[Mention] = []
    start = 0
    while start < len(tokens):
        length = (
            2 if _listed(" ".join(tokens[start : start + 2])) and start + 1 < len(tokens) else 1
        )
        if not sentence.tokens[start].negated:
            found += _read(tokens, start, start + length)
        start += length
    return tuple(found)


def only_describes(noun: str, sentence: Sentence) -> bool:
    """Whether a singular noun is only the start of another thing's name.

    >>> from withme_tui.core.language.sentence import read
    >>> [only_describes("car", read(s)) for s in ("Car charging stations", "A car rental app")]
    [True, False]
    """
    after = " ".join(token.word for token in sentence.tokens).partition(f"{noun} ")[2].split()[:2]
    is_whole = not after or not after[0].isalpha() or after[0] in STOP_WORDS
    return not is_whole and singular(noun) == noun and _PRODUCT_WORDS.isdisjoint(after)


def _listed(phrase: str) -> bool:
    noun = singular(phrase)
    return noun in lexicon().actors or noun in lexicon().objects


def _read(tokens: list[str], start: int, end: int) -> list[Mention]:
    typed = " ".join(tokens[start:end])
    noun = singular(typed)
    is_plural = noun != typed
    before = tokens[max(0, start - 3) : start][::-1]
    after = tokens[end] if end < len(tokens) else "."
    ends_phrase = not after[0].isalpha() or after in STOP_WORDS
    if noun in lexicon().actors:
        acts = after in _MODALS or _verb(after) is not None
        if is_plural or (_is_introduced(before) and (ends_phrase or acts)):
            return [Mention("actor", noun, acts, is_plural)]
        return []
    if not is_plural and noun not in lexicon().objects:
        return []
    verb = _governing_verb(before)
    if noun in lexicon().objects:
        if after in _PRODUCT_WORDS:
            return [Mention("object", noun)]
        if not is_plural and verb is None and noun in _SURE_ONLY_IN_PLURAL:
            return [Mention("object", noun)] if before[:1] in (["each"], ["every"]) else []
        sure = _is_object(before, after, is_plural, verb) and (is_plural or ends_phrase)
    else:
        sure = is_plural and ends_phrase and verb in lexicon().keeping_verbs and _is_nameable(typed)
    if not sure:
        return []
    found = [Mention("object", noun)]
    if verb and verb not in _PASSIVE_VERBS and not noun.startswith(verb):
        found.append(Mention("action", f"{verb} {with_article(noun)}"))
    return found


def _is_introduced(before: list[str]) -> bool:
    """A determiner stands right before the noun, or before its one describing word."""
    if not before:
        return False
    if before[0] in _DETERMINERS or before[0][0].isdigit():
        return True
    describes = before[0].isalpha() and before[0] not in STOP_WORDS and before[0] not in _SUBJECTS
    return describes and len(before) > 1 and before[1] in _DETERMINERS


def _is_object(before: list[str], after: str, is_plural: bool, verb: str | None) -> bool:
    if before and before[0] in _DETERMINERS:
        return is_plural or after != "of"
    if after in _DETERMINERS or (before and before[0] in _SUBJECTS):
        return False
    if not is_plural:
        return verb is not None and _is_introduced(before)
    return not before or verb is not None or before[0] in _PREPOSITIONS or _is_introduced(before)


def _is_nameable(typed: str) -> bool:
    noun = singular(typed)
    plain = (
        typed.isalpha()
        and len(noun) > 2
        and not typed.endswith(("ics", "ves", "oes", "uses", "ises"))
    )
    return plain and typed not in STOP_WORDS and noun not in lexicon().not_objects


def _governing_verb(before: list[str]) -> str | None:
    """The verb whose object the noun is, looking back past determiners."""
    for position, word in enumerate(before):
        if word in _DETERMINERS:
            continue
        if (word, before[position + 1 : position + 2]) == ("of", ["track"]):
            return "track"
        # In "the order tickets" the would-be verb is itself part of a noun phrase.
        inside_phrase = before[position + 1 : position + 2] in (["the"], ["a"], ["an"], ["our"])
        return None if inside_phrase else _verb(word)
    return None


def _verb(word: str) -> str | None:
    known = lexicon()
    return next((f for f in verb_forms(word) if f in known.verbs or f in known.keeping_verbs), None)
