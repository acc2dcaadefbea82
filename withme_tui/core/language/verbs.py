"""Finding the verb of an English clause, and what its helpers say about it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from withme_tui.core.language.inflect import is_plural, singular, verb_forms
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.stems import STOP_WORDS

MODALS = frozenset("must shall should can could may might will would ought".split())
BE = frozenset("am is are was were be been being".split())
HELPERS = MODALS | (BE - {"be", "been", "being"}) | frozenset("do does did has have had".split())
SUBJECTS = frozenset(
    """i we you he she it they nobody everyone everybody anyone anybody someone somebody nothing
    everything there""".split()
)
DETERMINERS = frozenset(
    """a an the each every my our their his her its your all any no some several many these those
    this both either neither another""".split()
)
PREPOSITIONS = frozenset(
    """of for with without about by from between in on at to into onto over under per via through
    within across during than as like against""".split()
)
_ADVERBS = frozenset(
    """not never also just only then still always ever even already often sometimes please now all
    both either first longer maybe perhaps rather""".split()
)
_PAST = dict(
    pair.split(":")
    for pair in """was:be were:be been:be had:have did:do done:do went:go gone:go got:get made:make
    took:take taken:take gave:give given:give sent:send kept:keep paid:pay said:say saw:see seen:see
    told:tell wrote:write written:write built:build bought:buy sold:sell lost:lose found:find
    ran:run came:come left:leave held:hold knew:know known:know thought:think meant:mean spent:spend
    broke:break broken:break chose:choose chosen:choose forgot:forget forgotten:forget shown:show
    hid:hide hidden:hide lent:lend began:begin became:become brought:bring caught:catch fell:fall
    felt:feel grew:grow met:meet rang:ring threw:throw thrown:throw understood:understand""".split()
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


@lru_cache(maxsize=8192)
def plain_verb(word: str) -> str:
    """The plain form of a known verb, and otherwise nothing.

    >>> [plain_verb(word) for word in ("managing", "logged", "copies", "paid", "table")]
    ['manage', 'log', 'copy', 'pay', '']
    """
    if word in BE or word in ("has", "does", "goes"):
        return {"has": "have", "does": "do", "goes": "go"}.get(word, "be")
    forms = verb_forms(word)
    if word.endswith("ed"):
        forms += (word[:-1], word[:-2], word[:-3], word[:-3] + "y")
    return _PAST.get(word) or next((form for form in forms if form in _known()), "")


def verb_group(words: Sequence[str]) -> VerbGroup | None:
    """The first verb that has a subject or gives an order, with its helpers.

    >>> verb_group("staff should not be able to delete it".split())
    VerbGroup(start=1, end=7, verb='delete', modal='should', is_past=False)
    """
    start = next((place for place in range(len(words)) if _is_finite(words, place)), None)
    if start is None:
        return None
    modal, head, place = "", start, start
    is_past = _is_past_form(words[start])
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
    opening = place
    while opening and place - opening < 3 and is_adverb(words[opening - 1]):
        opening -= 1
    before = words[opening - 1] if opening else ""
    if before in PREPOSITIONS or (before in DETERMINERS and before not in ("this", "these", "no")):
        return False
    if word in HELPERS or (word, following) == ("need", "not"):
        return True
    verb = plain_verb(word)
    if before in SUBJECTS and before != "there" and word.isalpha() and not is_adverb(word):
        is_sure = before in ("i", "we", "he", "she", "they") or word.endswith(("s", "ed"))
        return bool(verb) or (is_sure and word not in STOP_WORDS)
    # In "order history is kept" the would-be verb is part of the subject.
    if following in HELPERS or word.endswith("ing") or word == "like" or before == "no":
        return False
    if not before or before == ",":
        is_subject = _at(words, place + 2) in HELPERS and following not in STOP_WORDS
        ends_a_list = before == "," and following in ("", ",", "and", "or")
        if not verb or word == "last":
            # Only a verb stands first and straight before an article: "scrap the order".
            is_open = word.isalpha() and not (
                word in STOP_WORDS or word in _NO_VERBS or is_adverb(word)
            )
            is_plain = (
                is_open and word not in PREPOSITIONS and not word.endswith(("s", "ing", "ed"))
            )
            return is_plain and not before and following in _BEFORE_AN_OBJECT
        return verb == word and following != "of" and not is_subject and not ends_a_list
    # "A script to cut FLAC tracks at gaps" names a thing, and says nothing about it.
    if words[0] in ("a", "an") and not {"to", "for"}.isdisjoint(
        words[1 : min(place, _LONGEST_SUBJECT)]
    ):
        return False
    return _agrees(words, place, before)


def _agrees(words: Sequence[str], place: int, before: str) -> bool:
    """Whether a word after a noun is its verb, going by their endings and by what follows."""
    word, following = words[place], _at(words, place + 1)
    verb, is_several = plain_verb(word), is_plural(before) or before in ("staff", "these")
    has_object = following in DETERMINERS or following[:1].isdigit()
    is_introduced = not DETERMINERS.isdisjoint(words[max(0, place - 4) : place])
    if not verb:
        if not word.isalpha() or word in STOP_WORDS or word in PREPOSITIONS or is_adverb(word):
            return False
        if is_several:
            return has_object and singular(before) in lexicon().actors
        return is_plural(word) and is_introduced and (has_object or following == "at")
    if word == verb:
        return is_several
    if _is_past_form(word):
        return (
            before not in STOP_WORDS
            and following not in ("by", "")
            and (is_several or not is_plural(following))
        )
    # In "audit logs get wiped" the verb comes next.
    if (
        plain_verb(following) == following != ""
        and following not in lexicon().objects
        and not is_introduced
    ):
        return False
    if following in ("", ","):
        # "When a payment fails" has a verb, and "the customer orders" may well have none.
        return is_introduced and not is_several and verb not in lexicon().objects
    return following not in ("and", "or", "of") and before != "and"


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
    return is_ongoing or _is_past_form(word) or word in ("able", "unable", "set", "put", "read")


def _is_past_form(word: str) -> bool:
    return word in _PAST or (word.endswith("ed") and not word.endswith("eed") and len(word) > 3)


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and not plain_verb(word) and word != "family")


def _past_adverbs(words: Sequence[str], place: int) -> int:
    while is_adverb(_at(words, place)) or (_at(words, place), _at(words, place + 1)) == (
        "no",
        "longer",
    ):
        place += 1
    return place


def _at(words: Sequence[str], place: int) -> str:
    return words[place] if place < len(words) else ""


@cache
def _known() -> frozenset[str]:
    lists = lexicon()
    listed = lists.verbs | lists.feature_verbs | lists.keeping_verbs | lists.other_verbs
    return frozenset(verb.split()[0] for verb in listed) | {"be", "have", "do"}
