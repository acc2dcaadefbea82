"""The one account of what a sentence denies."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from withme_tui.core.language.tokens import Token
from withme_tui.core.language.verb_groups import VerbGroup
from withme_tui.core.language.verbs import BE, PREPOSITIONS

NEGATORS = frozenset("no not never nobody nothing none nowhere neither nor unable".split())
# These deny the phrase after them, and leave their clause standing.
_LEAVING_OUT = {("without",), ("instead", "of"), ("rather", "than")}
_OPENS_A_DENIAL = NEGATORS | {phrase[0] for phrase in _LEAVING_OUT}
_NO_DENIAL = frozenset(
    tuple(phrase.split())
    for phrase in """not only,not just,not merely,not least,not to mention,no matter,no doubt
    ,not forget,never forget,without fail,without doubt""".split(",")
)
# After "not", these deny the subject too: "payments are not needed" is "no payments".
_WANTED = frozenset(
    """needed required necessary wanted supported included allowed permitted accepted relevant
    involved used planned offered applicable apply matter scope need want""".split()
)
# "Under no circumstances" and its like are "never".
_EVER = frozenset("circumstances account case point time way".split())
_VERDICT = _WANTED | frozenset("yet for now thanks in at all a priority".split())
_WANTED_REACH, _ONLY_REACH = 4, 6
_JAPANESE = re.compile(
    r"(?P<no_denial>な(?:ければ|くては|いと)(?:なら|なり|いけ|だめ|ダメ|困)(?:ない|ません)?"
    r"|しか[^、。]{0,8}?(?:ない|ません)|だけで(?:は)?なく|[少危]な[いく]|かもしれ(?:ない|ません)"
    r"|(?:すみ|構い|かまい)ません|間違いな[いく]|もったいない)"
    r"|ない|なかった|ません|不要|不可(?!欠)|禁止|対象外|無い|(?:なし|無し)(?![でに])|なく(?![すしな])|せず"
)
_CHINESE = re.compile(r"不(?![仅但过错同少断超低])|没有?|无需|无法|禁止")


class Denial(NamedTuple):
    """What is denied in one clause."""

    places: frozenset[int]
    negators: frozenset[int]
    of_clause: bool
    """The clause itself is denied, and not just a phrase in it."""

    def marked(self, tokens: Sequence[Token], first: int = 0) -> list[Token]:
        """The tokens with their flags set. Places count from the token numbered `first`."""
        found = list(tokens)
        for place in self.places | self.negators:
            if (token := found[first + place]).is_word:
                found[first + place] = token._replace(
                    negated=place in self.places, denies=place in self.negators
                )
        return found


def may_deny(tokens: Sequence[Token]) -> bool:
    """A quick look, which spares most sentences the search for clauses."""
    return any(token.word in _OPENS_A_DENIAL for token in tokens)


def means_only(words: Sequence[str], place: int) -> bool:
    """Whether the "but" here turns a denial into "only", as in "nobody but staff"."""
    before = [word for word in words[max(0, place - 2) : place] if word != "else"]
    is_turn = words[place] in ("but", "except", "apart", "other")
    return is_turn and bool(before) and before[-1] in ("nobody", "nothing", "none", "anything")


def is_verdict(words: Sequence[str]) -> bool:
    """Whether these words only rule out what was named before them: "Payments: not needed"."""
    said = [word for word in words if word != ","]
    return said[:1] in (["no"], ["not"], ["never"], ["none"]) and _VERDICT.issuperset(said[1:])


def denial(words: Sequence[str], group: VerbGroup | None, aside: range) -> Denial:
    """What an English clause denies. `aside` is a relative clause inside its subject."""
    places: set[int] = set()
    negators: set[int] = set()
    of_clause = denying = in_phrase = False
    for place, word in enumerate(words):
        ends_phrase = in_phrase and (
            word == "," or (group and place == group.start - (words[0] == "without"))
        )
        if ends_phrase or (aside and place == aside.stop):
            denying, in_phrase = of_clause, False
        if word in _OPENS_A_DENIAL and _denies(words, place):
            negators.add(place)
            if word not in NEGATORS:
                # "Nobody books without paying" asks for payment.
                denying, in_phrase = not denying, True
            elif place in aside or (group and _is_in_a_phrase(words, place, group)):
                denying, in_phrase = True, place not in aside
            else:
                denying = of_clause = True
                places.update(_denied_before(words, place, group) if len(negators) < 3 else ())
        elif denying:
            places.add(place)
    return Denial(frozenset(places - negators), frozenset(negators), of_clause)


def unspaced_denial(words: Sequence[str], japanese: bool) -> Denial:
    """Japanese denies what stands before the negator, and Chinese what follows it."""
    text = "".join(words)
    found = [m for m in (_JAPANESE if japanese else _CHINESE).finditer(text) if not m.lastgroup]
    if not found:
        pairs = list(enumerate(pairwise(words)))
        without = [
            p for p, pair in pairs if p and pair[0] in ("なし", "無し") and pair[1] in ("で", "に")
        ]
        return Denial(frozenset(p - 1 for p in without), frozenset(without), False)
    reach = range(found[-1].start()) if japanese else range(found[0].end(), len(text))
    marks = {offset for match in found for offset in range(*match.span())}
    places, negators, offset = set(), set(), 0
    for place, word in enumerate(words):
        if not marks.isdisjoint(range(offset, offset + len(word))):
            negators.add(place)
        if offset in reach and offset not in marks:
            places.add(place)
        offset += len(word)
    return Denial(frozenset(places), frozenset(negators), True)


def _denied_before(words: Sequence[str], place: int, group: VerbGroup | None) -> range:
    """What a negator reaches back to: the verb in "stores no cards", or a subject not wanted."""
    ahead = words[place : place + _WANTED_REACH]
    is_unwanted = not _WANTED.isdisjoint(ahead) and "to" not in ahead
    if not group:
        return range(place if is_verdict(words[place:]) else 0)
    if place < group.start:
        return range(0)
    is_passive = not BE.isdisjoint(words[group.start : group.end])
    is_whole = is_unwanted and (is_passive or group.end == len(words))
    return range(0 if is_whole else group.end - 1, group.end)


def _denies(words: Sequence[str], place: int) -> bool:
    word, ahead = words[place], tuple(words[place : place + 3])
    if word not in NEGATORS and ahead[:1] not in _LEAVING_OUT and ahead[:2] not in _LEAVING_OUT:
        return False
    before = words[place - 1] if place else ""
    is_bound = word in ("no", "not") and ahead[2:] == ("than",)
    is_reply = ahead[:2] == ("no", ",") and len(ahead) > 2
    is_alternative = (
        before in ("or", "why") and word in ("no", "not") and ahead[1:2] in ((), (",",))
    )
    is_idiom = ahead[:2] in _NO_DENIAL or ahead in _NO_DENIAL
    reach = range(place + 1, min(len(words), place + (_ONLY_REACH if word == "not" else 3)))
    is_only = any(means_only(words, later) for later in reach)
    is_bound |= ahead == ("no", "more")
    return not (is_bound or is_reply or is_alternative or is_idiom or is_only)


def _is_in_a_phrase(words: Sequence[str], place: int, group: VerbGroup) -> bool:
    """As in "it runs with no network" and "it lists the bills not yet paid"."""
    if not _EVER.isdisjoint(words[place + 1 : place + 2]) and words[place - 1] != "with":
        return False
    if place and words[place - 1] in PREPOSITIONS and not group.start <= place < group.end:
        return True
    return place > group.end + (words[place] == "not")
