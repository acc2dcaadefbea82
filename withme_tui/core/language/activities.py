"""Finding what a person says will be done with the product, as in "patients can book a visit".

The words are kept as typed and put into questions whole, so no list of nouns is needed and
nothing is inflected. A phrase whose end is in doubt is left out.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.inflect import is_plural, plural, singular, verb_forms
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.words import STOP_WORDS

_TOKEN = re.compile(r"\w+(?:['./&-]\w+)*|[^\w\s]")
_LONGEST_SENTENCE, _LONGEST_NAME, _LEAD_REACH = 400, 4, 9

_SCREENS = r"(?:(?:web ?)?site|app|application|platform|portal|system|dashboard|page|place)"
_PRODUCT = rf"(?:{_SCREENS}|tool|something|program|software|service|script|bot)"
_MAY = (
    r"(?:can|could|(?:(?:should|must|will|would|to) (?:also )?be|are|is) able to"
    r"|(?:needs?|wants?|like) to(?: be able to)?|should|must)(?: (?:also|then|just|\w+ly))?"
)
_WHO = r"(?P<who>(?:\w+ )?[\w-]+)"
_SOME_GROUP = r"(?:(?:an?|the|our|my) \w+ ?\w*|\w+s)"
# With no "can", only a plural is surely a subject: "guest list manager" has no verb.
_SEVERAL = r"(?:\w+ )??(?P<who>(?:\w+ )?(?:[\w-]+s|people|staff))"
# What stands before the verb, and who is taken to act when it names nobody that is known.
_LEAD_INS: tuple[tuple[re.Pattern[str], str | None], ...] = (
    (re.compile(rf"\b(?:where|so) (?:[\w-]+ ){{0,3}}?{_WHO} can(?: \w+ly)? $"), "people"),
    (re.compile(rf"{_WHO} {_MAY} $"), None),
    (re.compile(rf"\b(?:allow|enabl|help|for)\w* (?:\w+ )??{_WHO} to(?: \w+ly)? $"), None),
    (re.compile(rf"\b(?:let|help)s? (?:\w+ )??{_WHO}(?: \w+ly)? $"), None),
    (re.compile(rf"\b(?:lets|allows|helps) {_SOME_GROUP} (?:to )?$"), "people"),
    (re.compile(r"\bfor (?:our|my) (?:\w+ ){0,2}team to $"), "people"),
    (re.compile(rf"(?:^|\b(?:where|so|and|then) ){_SEVERAL} $"), None),
    (re.compile(r"(?:^you|\bwhere (?:i|we|you)) $"), "you"),
    (re.compile(rf"\b{_SCREENS} (?:used )?(?:to|for) $"), "users"),
    (re.compile(rf"(?:\b{_PRODUCT} (?:that|which|to|for)|\b{_PRODUCT} {_MAY}|^it {_MAY}) $"), ""),
    (re.compile(rf"\b{_SCREENS} for (?:[\w'-]+ ){{2,5}}that $"), ""),
    (re.compile(r"^(?:it )?$"), ""),
)
# "Staff swap shifts by text and we lose track" tells of today, and not of the product.
_COMPLAINT = re.compile(r"\b(?:but|never|nothing|nobody|(?:and|so) (?:we|i|it))\b|n't\b", re.I)
_WISH = re.compile(rf"\b(?:{_PRODUCT}|can|should|must|lets?|where|able|i want|we want)\b", re.I)
_LETS_IN_A_LIST = re.compile(r", (?:and )?(?:let|allow|help)s? [^,]+,$")
_DENIAL = re.compile(r"\b(?:no|not|never|nobody|without|cannot|instead|rather|if)\b|n't\b")
_NAMES_PRODUCT = re.compile(_PRODUCT)
_DOERS = {
    **dict.fromkeys(("i", "me", "we", "us", "you", "i'd", "we'd"), "you"),
    **dict.fromkeys(("people", "anyone", "everyone", "anybody", "everybody", "they"), "people"),
    **dict.fromkeys(("user", "users"), "users"),
    "staff": "staff",
}
_OPENERS = frozenset("a an the their our my your own all any each every other".split())
_SAID_BACK = {"our": "your", "my": "your"}
_ENDS_A_NAME = STOP_WORDS | frozenset(
    """online offline together across near nearby via using without within per based according
    including inside around among against along onto towards later today tomorrow anywhere side
    who's first twice themselves myself ourselves back away""".split()
)
# After these the name, or the verb, is not yet whole: "sort the mess out".
_GOES_ON = frozenset("' of up out off down back away is are was were has have can will".split())
_PLURAL_MODIFIERS = frozenset("sales sports goods operations arts savings".split())
_COMPLETES = dict.fromkeys(("convert", "translate"), ("to", "into"))
_ASKING = frozenset("who what which how whether".split())
# The name after these is not what is made or done: "put their names down".
_NEED_MORE = frozenset("put turn give tell bring leave take stay become understand use".split())
_NO_VERB_TO_ASK_ABOUT = _ENDS_A_NAME | _NEED_MORE
_MAKES = frozenset("build create design make write".split())
_JOINS = frozenset(", and or then also".split())
_BREAKS = frozenset("; : but because not no never without nobody who which when".split())


class Activity(NamedTuple):
    """One thing that is done, in words that can be said back to the person."""

    verb: str
    """In its plain form, with any particle: "apply for"."""
    things: str
    """What it is done to: "your wildlife photographs"."""
    doer: str
    """Who does it, in the plural or as "you". Empty when the product may be doing it."""

    @property
    def deed(self) -> str:
        return f"{self.verb} {self.things}"


@lru_cache(maxsize=128)
def activities(sentence: str) -> tuple[Activity, ...]:
    """
    >>> [(a.doer, a.deed) for a in activities("A site where fans can browse and buy our posters.")]
    [('fans', 'browse your posters'), ('fans', 'buy your posters')]
    """
    if len(sentence) > _LONGEST_SENTENCE:
        return ()
    text = straighten(sentence)
    if _COMPLAINT.search(text) and not _WISH.search(text):
        return ()
    return tuple(dict.fromkeys(_read(_TOKEN.findall(text))))


def _read(typed: Sequence[str]) -> Iterator[Activity]:
    words = [token.lower() for token in typed]
    doer: str | None = None
    # In "browse and buy posters" the first verb waits for the second's object.
    waiting: list[str] = []
    earlier, position = "", 0
    while position < len(words):
        word, verb = words[position], _plain_verb(words[position])
        lead = _doer_before(words, position, verb) if verb else None
        if not verb and (lead := _doer_of_any_verb(words, position)):
            verb = word
        carries_on = doer is not None and verb and words[position - 1] in _JOINS
        position += 1
        if lead is None and not carries_on:
            waiting = waiting if word in _JOINS else []
            # In "collect ideas, let fans vote, publish a list" the fans do not publish.
            is_aside = word == "," and bool(_LETS_IN_A_LIST.search(" ".join(words[:position])))
            doer = None if is_aside or word in _BREAKS or word.endswith("n't") else doer
            continue
        verb, position = _with_particles(verb, words, position)
        doer, waiting = (doer, [*waiting, verb]) if lead is None else (lead, [verb])
        things, end = _things(typed, position, verb, earlier)
        # In "products and order history" the would-be verb is part of a name.
        is_object = lead is not None or is_plural(things) or " " in things
        is_sure = verb in lexicon().feature_verbs or (
            verb not in _first_words() and is_plural(things)
        )
        # "I want to create a guide" names the product, and no use of it.
        is_product = doer == "you" and verb in _MAKES and things.startswith(("a ", "an "))
        if things and is_object and is_sure and not is_product:
            # "An app to track my runs" is for the one who asks for it.
            is_own = doer == "users" and "users" not in words and things.startswith("your ")
            yield from (Activity(v, things, "you" if is_own else doer or "") for v in waiting)
            waiting, earlier, position = [], things, end


def _plain_verb(word: str) -> str:
    """
    >>> [_plain_verb(word) for word in ("managing", "logging", "searches", "table")]
    ['manage', 'log', 'search', '']
    """
    return next((form for form in verb_forms(word) if form in _first_words()), "")


@cache
def _first_words() -> frozenset[str]:
    return frozenset(deed.split()[0] for deed in lexicon().feature_verbs)


def _doer_before(words: Sequence[str], position: int, verb: str) -> str | None:
    """Who does the verb at this position, or None if it is not something wished for."""
    before = "".join(f"{word} " for word in words[max(0, position - _LEAD_REACH) : position])
    word = words[position]
    is_gerund = word.endswith("ing")
    has_subject = word == verb or is_gerund or before.endswith(("that ", "which ", "it "))
    if is_gerund != before.endswith(" for ") or not has_subject or _DENIAL.search(before):
        return None
    for pattern, otherwise in _LEAD_INS:
        if match := pattern.search(before):
            doer = _doer(match.groupdict().get("who", "")) or otherwise
            if doer is not None:
                return doer
    return None


def _doer_of_any_verb(words: Sequence[str], position: int) -> str | None:
    """After "players can" or "lets players" stands a verb, even one that is in no list."""
    word, before = words[position], words[max(0, position - 3) : position]
    if not word.isalpha() or word in _NO_VERB_TO_ASK_ABOUT or word.endswith(("ly", "ing", "s")):
        return None
    named = before[-2] if before[-1:] == ["can"] and len(before) > 1 else ""
    named = named or (before[-1] if before[-2:-1] in (["lets"], ["helps"]) else "")
    is_several = is_plural(named) or named in ("people", "staff")
    return (_doer(named) or None) if is_several and not _DENIAL.search(" ".join(before)) else None


def _doer(named: str) -> str:
    """
    >>> _doer("job seekers"), _doer("a patient"), _doer("prices")
    ('job seekers', 'patients', '')
    """
    last = named.rpartition(" ")[2]
    known = (plural(noun) for noun in map(singular, (named, last)) if noun in lexicon().actors)
    return _DOERS.get(last) or next(known, "")


def _with_particles(verb: str, words: Sequence[str], position: int) -> tuple[str, int]:
    for length in (2, 1):
        if (
            phrase := " ".join((verb, *words[position : position + length]))
        ) in lexicon().feature_verbs:
            return phrase, position + phrase.count(" ")
    return verb, position


def _things(typed: Sequence[str], start: int, verb: str, earlier: str) -> tuple[str, int]:
    """What a verb is done to, if that plainly ends, and where."""
    name, end = _name(typed, start)
    if _at(typed, start) == "them" and is_plural(earlier):
        name, end = earlier, start + 1
    elif name and (link := _at(typed, end)) in ("of", *_COMPLETES.get(verb, ())):
        rest, end = _name(typed, end + 1)
        name = f"{name} {link} {rest}" if rest else ""
    head = singular(_at(typed, end - 1))
    # Neither "show my therapist" nor "reply to claim it" names a thing.
    is_audience = verb == "show" and (head in lexicon().actors or _at(typed, end) in _ASKING)
    if is_audience or name in lexicon().feature_verbs:
        return "", start
    following, next_one = _at(typed, end), _at(typed, end + 1)
    if following in _GOES_ON or singular(name) in lexicon().not_objects:
        return "", start
    # In "halal and kosher meals" the name has only begun.
    is_listing = following in (",", "and", "or") and next_one not in _JOINS | _OPENERS
    is_bare = not is_plural(name) and _at(typed, start) not in _OPENERS
    return ("", start) if is_listing and is_bare and not _plain_verb(next_one) else (name, end)


def _name(typed: Sequence[str], start: int) -> tuple[str, int]:
    first = start
    while _at(typed, first) in _OPENERS:
        first += 1
    end = first
    while end - first <= _LONGEST_NAME and _is_in_name(typed, end, end > first):
        end += 1
    last = _at(typed, end - 1)
    is_unfinished = last.endswith(("'s", "ed")) or last[-1:].isdigit() or last in ("ones", "new")
    if not 0 < end - first <= _LONGEST_NAME or is_unfinished or _NAMES_PRODUCT.fullmatch(last):
        return "", start
    inner = [word.lower() for word in typed[first : end - 1]]
    if any(is_plural(word) and word not in _PLURAL_MODIFIERS for word in inner):
        return "", start
    openers = [_SAID_BACK.get(word.lower(), word.lower()) for word in typed[start:first]]
    return " ".join((*openers, *typed[first:end])), end


def _is_in_name(typed: Sequence[str], position: int, has_begun: bool) -> bool:
    word = _at(typed, position)
    if not word[0].isalnum() or (word in _ENDS_A_NAME and typed[position] != "IT"):
        return False
    # What follows "parts" in "parts coming in" says more about them.
    is_afterthought = word.endswith(("ing", "ed")) and is_plural(_at(typed, position - 1))
    is_afterthought |= word.endswith("ing") and _at(typed, position + 1) in _OPENERS | _ASKING
    is_adverb = word.endswith("ly") and not _is_in_name(typed, position + 1, False)
    return not (has_begun and (is_afterthought or is_adverb))


def _at(typed: Sequence[str], position: int) -> str:
    return typed[position].lower() if position < len(typed) else "."
