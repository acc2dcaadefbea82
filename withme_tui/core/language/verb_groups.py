"""Finding the verb of an English clause, and what its helpers say about it."""

from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.language.inflect import is_plural, singular
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.stems import STOP_WORDS
from withme_tui.core.language.verbs import (
    DETERMINERS,
    HELPERS,
    MODALS,
    PREPOSITIONS,
    SUBJECTS,
    is_adverb,
    is_past_form,
    plain_verb,
)

# Verbs that stand in for a modal when "to" follows.
_BEFORE_TO = {
    "need": "need to",
    "have": "have to",
    "get": "have to",
    "want": "want",
    "like": "want",
    "able": "can",
    "unable": "can",
    "allowed": "may",
    "permitted": "may",
    "going": "will",
    "ought": "should",
    "used": "",
}
_BEFORE_AN_OBJECT = frozenset("the a an every each any all my our their your it them".split())
_AFTER_A_VERB = frozenset("at after up out itself".split())
_ALSO_PRONOUNS = frozenset("this these no all both".split())
_NO_VERBS = frozenset(
    """half twice thrice today tomorrow yesterday tonight around roughly behind beside inside
    outside near along among upon beyond despite plus minus yes yeah ok okay hmm oh sorry sure
    last next basically everyone everybody""".split()
)
_LONGEST_SUBJECT, _LONGEST_ASIDE = 12, 6
_SAME_MODAL = {"shall": "must", "ought": "should", "might": "may"}


class VerbGroup(NamedTuple):
    """The words from `start` up to `end`, such as "should not be able to book"."""

    start: int
    end: int
    verb: str
    modal: str
    is_past: bool


def verb_group(words: Sequence[str]) -> VerbGroup | None:
    """The first verb that has a subject or gives an order, with its helpers.

    >>> verb_group("staff should not be able to delete it".split())
    VerbGroup(start=1, end=7, verb='delete', modal='should', is_past=False)
    """
    start = next((place for place in range(len(words)) if _is_finite(words, place)), None)
    if start is None:
        return None
    modal, head, place = "", start, start
    is_past = is_past_form(words[start])
    while place < len(words):
        word, head = words[place], place
        place = _past_adverbs(words, place + 1)
        following = _at(words, place)
        stand_in = _BEFORE_TO.get(word, _BEFORE_TO.get(plain_verb(word)))
        if following == "to" and stand_in is not None and (word != "used" or head == start):
            modal = stand_in if modal in ("", "would", "will") else modal
            place = _past_adverbs(words, place + 1)
        elif word == "need" and _at(words, head + 1) == "not":
            modal = "need to"
        elif word in MODALS or plain_verb(word) == "do":
            modal = _SAME_MODAL.get(word, word) if word in MODALS else modal
            if word in MODALS or head == 0 or following == ",":
                place = _past_a_subject(words, place, head == 0)
            if word not in MODALS and not _is_bare_verb(words, place):
                break
        elif not (plain_verb(word) in ("be", "have") and _is_participle(following)):
            break
    verb = "" if words[head] in MODALS else plain_verb(words[head]) or singular(words[head])
    verb = "" if verb in DETERMINERS or verb in SUBJECTS or not verb[:1].isalpha() else verb
    if verb == "want" or (verb, modal) == ("like", "would"):
        modal = "want"
    return VerbGroup(start, head + 1, verb, modal, is_past)


def _is_finite(words: Sequence[str], place: int) -> bool:
    word, following = words[place], _at(words, place + 1)
    if word in HELPERS or (word, following) == ("need", "not"):
        return not (place and _opens_a_name(words[place - 1]))
    opening = place
    while opening and place - opening < 3 and is_adverb(words[opening - 1]):
        opening -= 1
    before = words[opening - 1] if opening else ""
    if _opens_a_name(before):
        return False
    if before in SUBJECTS and before != "there" and word.isalpha() and not is_adverb(word):
        is_sure = before in ("i", "we", "he", "she", "they") or word.endswith(("s", "ed"))
        return bool(plain_verb(word)) or (is_sure and word not in STOP_WORDS)
    # In "order history is kept" the would-be verb is part of the subject.
    if following in HELPERS or word.endswith("ing") or word == "like" or before == "no":
        return False
    if not before or before == ",":
        return _needs_no_subject(words, place, is_first=not before)
    # "A script to cut FLAC tracks at gaps" names a thing, and says nothing about it.
    if words[0] in ("a", "an") and {"to", "for"} & set(words[1 : min(place, _LONGEST_SUBJECT)]):
        return False
    return _agrees(words, place, before)


def _needs_no_subject(words: Sequence[str], place: int, is_first: bool) -> bool:
    """Whether a word at the start or after a comma is a verb: "skip drafts", "runs on Linux"."""
    word, following = words[place], _at(words, place + 1)
    verb = plain_verb(word)
    if not verb or word == "last":
        # Only a verb stands first and straight before an article: "winnow the list".
        is_plain = _may_be_a_verb(word) and not word.endswith(("s", "ed"))
        is_free = is_first or words[0] in PREPOSITIONS
        return is_plain and is_free and following in _BEFORE_AN_OBJECT
    is_subject = _at(words, place + 2) in HELPERS and following not in STOP_WORDS
    if is_subject or following == "of":
        return False
    if verb == word:
        return is_first or following not in ("", ",", "and", "or")
    goes_on = following in _BEFORE_AN_OBJECT or following in ("on", "as")
    return is_first and word.endswith("s") and goes_on and verb not in lexicon().objects


def _agrees(words: Sequence[str], place: int, before: str) -> bool:
    """Whether a word after a noun is its verb, going by their endings and by what follows."""
    word, following = words[place], _at(words, place + 1)
    verb, is_several = plain_verb(word), is_plural(before) or before in ("staff", "these")
    has_object = following in DETERMINERS or following[:1].isdigit()
    is_introduced = not DETERMINERS.isdisjoint(words[max(0, place - 4) : place])
    is_thing = singular(word) in lexicon().objects or singular(word) in lexicon().actors
    if not verb:
        if not _may_be_a_verb(word) or is_thing or is_several == is_plural(word):
            return False
        if is_several:
            return singular(before) in lexicon().actors and (
                has_object or (is_plural(following) and not plain_verb(following))
            )
        return is_introduced and (has_object or following in _AFTER_A_VERB)
    if word == verb:
        # In "prices on the site include VAT" the subject is further back.
        is_further = (
            {"the", "our", "my"} & set(words[max(0, place - 3) : place])
            and not is_thing
            and following != ""
            and any(map(is_plural, words[:2]))
        )
        return is_several or bool(is_further)
    if is_past_form(word):
        is_name = not is_several and is_plural(following)
        return before not in STOP_WORDS and following not in ("by", "") and not is_name
    # In "audit logs get wiped" the verb comes next.
    is_verb_next = plain_verb(following) == following != "" and following not in lexicon().objects
    if is_verb_next and not is_introduced:
        return False
    if following in ("", ","):
        # "When a payment fails" has a verb, and "the customer orders" may well have none.
        return is_introduced and not is_several and not is_thing
    return following not in ("and", "or", "of") and before != "and"


def _opens_a_name(word: str) -> bool:
    return word in PREPOSITIONS or (word in DETERMINERS and word not in _ALSO_PRONOUNS)


def _may_be_a_verb(word: str) -> bool:
    is_small = word in STOP_WORDS or word in PREPOSITIONS or word in _NO_VERBS
    return word.isalpha() and not is_small and not is_adverb(word)


def _past_a_subject(words: Sequence[str], place: int, is_question: bool) -> int:
    """Between a helper and its verb may stand a question's subject, an aside or a colon."""
    if _at(words, place) == ",":
        commas = (p for p in range(place, place + _LONGEST_ASIDE) if _at(words, p) == ",")
        starts = (_past_adverbs(words, comma + 1) for comma in commas)
        return next((p for p in starts if plain_verb(_at(words, p)) == _at(words, p) != ""), place)
    word = _at(words, place)
    if word in SUBJECTS - {"nothing", "everything"} or (
        is_question and (word in DETERMINERS or is_plural(word))
    ):
        reach = range(place + 1, min(len(words), place + 5))
        return next((p for p in reach if plain_verb(words[p]) == words[p]), place)
    return place


def _is_bare_verb(words: Sequence[str], place: int) -> bool:
    word = _at(words, place)
    return plain_verb(word) == word != "" or (words[place - 1] == "not" and word.isalpha())


def _is_participle(word: str) -> bool:
    is_ongoing = word.endswith("ing") and bool(plain_verb(word))
    return is_ongoing or is_past_form(word) or word in ("able", "unable", "set", "put", "read")


def _past_adverbs(words: Sequence[str], place: int) -> int:
    while is_adverb(_at(words, place)) or (_at(words, place), _at(words, place + 1)) == (
        "no",
        "longer",
    ):
        place += 1
    return place


def _at(words: Sequence[str], place: int) -> str:
    return words[place] if place < len(words) else ""
