"""Finding what a person says will be done with the product, as in "patients can book a visit".

The words are kept as typed and put into questions whole, so no list of nouns is needed and
nothing is inflected. A phrase whose end is in doubt is left out.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.inflect import is_plural, plural, singular, verb_forms
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.patterns import Classes, Pattern
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.language.stems import STOP_WORDS
from withme_tui.core.language.verbs import HELPERS

_LONGEST_SENTENCE, _LONGEST_NAME = 400, 4

_SCREENS = "website site app application platform portal system dashboard page place".split()
_PRODUCTS = [*_SCREENS, *"tool something program software service script bot".split()]
_CLASSES = Classes(
    {
        "screens": [f"={name}" for name in _SCREENS],
        "thing": [f"={name}" for name in _PRODUCTS],
        "may": [
            "(can|could|should|must|(should|must|will|would|to) also? be able to|(are|is) able to"
            "|would? (need|want|like) to (be able to)?) (also|then|just|@adverb)?"
        ],
    }
)
# What stands before the verb, and who is taken to act when it names nobody that is known.
_LEAD_INS = tuple(
    (Pattern(*patterns, classes=_CLASSES), otherwise)
    for otherwise, *patterns in (
        ("people", "where|so ..4 {who: _} can @adverb?"),
        (None, "{who: _} @may"),
        (None, "allow*|enabl*|help*|for _? _? {who: _} to @adverb?"),
        (None, "let|help _? _? {who: _} @adverb?"),
        ("people", "lets|allows|helps (a|an|the|our|my) _ _? to?", "lets|allows|helps @plural to?"),
        ("people", "for our|my ..2 team to"),
        # With no "can", only a plural is surely a subject: "guest list manager" has no verb.
        (None, "^|where|so|and|then _? _? {who: @plural|people|staff}"),
        ("you", "^ you", "where i|we|you"),
        ("users", "@screens used? to|for"),
        ("", "@thing that|which|to|for|@may", "^ it @may", "@screens for _ _ ..3 that", "^ it?"),
    )
)
# "Staff swap shifts by text and we lose track" tells of today, and not of the product.
_COMPLAINT = Pattern(
    "but|never|nothing|nobody", "do|does|did|is|are|can|will not", "and|so we|i|it"
)
_WISH = Pattern("@thing|can|should|must|let|where|able", "i|we want", classes=_CLASSES)
_LETS_IN_A_LIST = Pattern(", and? let|allow|help _ ..12")
_DOERS = {
    **dict.fromkeys(("i", "me", "we", "us", "you"), "you"),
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
_GOES_ON = HELPERS | frozenset("' of up out off down back away".split())
_PLURAL_MODIFIERS = frozenset("sales sports goods operations arts savings".split())
_COMPLETES = dict.fromkeys(("convert", "translate"), ("to", "into"))
_ASKING = frozenset("who what which how whether".split())
# The name after these is not what is made or done: "put their names down".
_NEED_MORE = frozenset("put turn give tell bring leave take stay become understand use".split())
_NO_VERB_TO_ASK_ABOUT = _ENDS_A_NAME | _NEED_MORE
_MAKES = frozenset("build create design make write".split())
_JOINS = frozenset(", and or then also".split())
_BREAKS = frozenset("; : but because who which when".split())


class Feature(NamedTuple):
    """One thing that is done, in words that can be said back to the person."""

    verb: str
    """In its plain form, with any particle: "apply for"."""
    things: str
    """What it is done to: "your wildlife photographs"."""
    doer: str
    """Who does it, in the plural or as "you". Empty when the product may be doing it."""

    @property
    def phrase(self) -> str:
        return f"{self.verb} {self.things}"


@lru_cache(maxsize=256)
def features(sentence: Sentence) -> tuple[Feature, ...]:
    """
    >>> from withme_tui.core.language.sentence import read
    >>> [(f.doer, f.phrase) for f in features(read("A site where fans can view and buy our art."))]
    [('fans', 'view your art'), ('fans', 'buy your art')]
    """
    if len(sentence.text) > _LONGEST_SENTENCE:
        return ()
    if _COMPLAINT.fits(sentence) and not _WISH.fits(sentence):
        return ()
    return tuple(dict.fromkeys(_read(sentence)))


def _read(sentence: Sentence) -> Iterator[Feature]:
    typed = [straighten(token.text) for token in sentence.tokens]
    words = [token.word for token in sentence.tokens]
    doers = _doers(sentence)
    unwanted = {t.start for c in sentence.clauses for t in c.tokens if t.negated or c.link == "if"}
    asides = {match.end for match in _LETS_IN_A_LIST.every(sentence)}
    doer: str | None = None
    # In "browse and buy posters" the first verb waits for the second's object.
    waiting: list[str] = []
    earlier, position = "", 0
    while position < len(words):
        word, verb = words[position], _plain_verb(words[position])
        if sentence.tokens[position].start in unwanted:
            doer, waiting, position = None, [], position + 1
            continue
        lead = doers.get(position) if verb and _has_the_form(words, position, verb) else None
        if not verb and (lead := _doer_of_any_verb(words, position)):
            verb = word
        carries_on = doer is not None and verb and words[position - 1] in _JOINS
        position += 1
        if lead is None and not carries_on:
            waiting = waiting if word in _JOINS else []
            # In "collect ideas, let fans vote, publish a list" the fans do not publish.
            is_aside = word == "," and sentence.tokens[position - 2].end in asides
            doer = None if is_aside or word in _BREAKS else doer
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
            yield from (Feature(v, things, "you" if is_own else doer or "") for v in waiting)
            waiting, earlier, position = [], things, end


def _plain_verb(word: str) -> str:
    """
    >>> [_plain_verb(word) for word in ("managing", "logging", "searches", "table")]
    ['manage', 'log', 'search', '']
    """
    return next((form for form in verb_forms(word) if form in _first_words()), "")


@cache
def _first_words() -> frozenset[str]:
    return frozenset(verb.split()[0] for verb in lexicon().feature_verbs)


def _doers(sentence: Sentence) -> dict[int, str]:
    """Who would do a verb that stood at each position."""
    position_of = {token.end: number + 1 for number, token in enumerate(sentence.tokens)}
    doers: dict[int, str] = {}
    for pattern, otherwise in _LEAD_INS:
        for match in pattern.every(sentence):
            last = position_of.get(match.named.get("who", (0, 0))[1], 0)
            named = " ".join(token.word for token in sentence.tokens[max(0, last - 2) : last])
            if (doer := _doer(named) or otherwise) is not None:
                doers.setdefault(position_of.get(match.end, 0), doer)
    return doers


def _has_the_form(words: Sequence[str], position: int, verb: str) -> bool:
    """Whether a verb has the form that its lead-in asks for: "for managing", "that shows"."""
    word, before = words[position], words[position - 1] if position else ""
    if word.endswith("ing") or before == "for":
        return word.endswith("ing") and before == "for"
    return word == verb or before in ("that", "which", "it")


def _doer_of_any_verb(words: Sequence[str], position: int) -> str | None:
    """After "players can" or "lets players" stands a verb, even one that is in no list."""
    word, before = words[position], words[max(0, position - 3) : position]
    if not word.isalpha() or word in _NO_VERB_TO_ASK_ABOUT or word.endswith(("ly", "ing", "s")):
        return None
    named = before[-2] if before[-1:] == ["can"] and len(before) > 1 else ""
    named = named or (before[-1] if before[-2:-1] in (["lets"], ["helps"]) else "")
    is_several = is_plural(named) or named in ("people", "staff")
    return (_doer(named) or None) if is_several else None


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
    if not 0 < end - first <= _LONGEST_NAME or is_unfinished or last in _PRODUCTS:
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
