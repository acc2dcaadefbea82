"""The clause splitter: who does what in each part of a sentence, and whether it is denied."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from withme_tui.core.language.negation import NEGATORS, denial, unspaced_denial
from withme_tui.core.language.scripts import is_japanese, is_unspaced
from withme_tui.core.language.tokens import Token
from withme_tui.core.language.verbs import (
    DETERMINERS,
    HELPERS,
    PREPOSITIONS,
    SUBJECTS,
    VerbGroup,
    plain_verb,
    verb_group,
)

_ALWAYS_LINKS = frozenset(
    "but if when whenever because unless except although though whereas otherwise whether".split()
)
# These also join nouns or open a phrase, so they link only when a verb follows.
_LINKS_BEFORE_A_VERB = frozenset(
    "and or so then while until once after before since where yet provided".split()
)
_RELATIVES = frozenset("who which that whose".split())
_PHRASE_LINKS = {
    ("so", "that"): "so",
    ("as", "long", "as"): "if",
    ("as", "soon", "as"): "when",
    ("in", "case"): "if",
    ("only", "if"): "if",
    ("only", "when"): "when",
    ("even", "if"): "although",
    ("even", "though"): "although",
    ("apart", "from"): "except",
    ("other", "than"): "except",
    ("and", "then"): "then",
}
_SAME_LINK = {"whenever": "when", "though": "although", "yet": "but", "provided": "if"}
CONDITIONS = frozenset("if when unless once until after before while".split())
_OPENS_A_SENTENCE = CONDITIONS | {"because", "although", "since"}
_STOPS = frozenset(";.!?。—–…→") | {"-", "--", "->", "=>", "..."}
_REPLIES = frozenset("yes no well oh ok okay sorry actually also".split())
_LOOK_AHEAD = 8
_UNSPACED_LINKS = {
    "but": "が|けど|けれど|けれども|ものの",
    "because": "ので|から|ため",
    "if": "たら|れば|なら|場合は?|場合に",
    "when": "ときは?|時は?|ときに|時に",
    "and": "[してでずく]",
}
_UNSPACED_MODALS = {
    "must": "なければ|なくては|ないと(?:いけ|だめ|困)|必要|必須|必须",
    "should": "べき|応|应该",
    "want": "たい|ほしい|欲しい|想",
    "can": "でき|可能|可以",
}


class Clause(NamedTuple):
    """One clause, typed as `text` from `start` up to `end`, with its link word if it has one."""

    text: str
    start: int
    end: int
    tokens: tuple[Token, ...]
    link: str = ""
    """The word that ties it to the rest, such as "but", "if", "because" or "who"."""
    negated: bool = False
    modal: str = ""
    """One of must, should, can, could, may, will, would, need to, have to and want."""
    actor: str = ""
    """The subject, in lower case and without its article."""
    verb: str = ""
    """The main verb in its plain form. A clause without one is only a phrase."""
    object: str = ""
    """What follows the verb up to the next preposition, in lower case and without its article."""
    is_past: bool = False
    is_imperative: bool = False

    @property
    def is_condition(self) -> bool:
        return self.link in CONDITIONS


def clauses_of(text: str, tokens: Sequence[Token]) -> tuple[Clause, ...]:
    """The clauses in order. Every token is in exactly one of them."""
    if not any(token.is_word for token in tokens):
        return ()
    # What is quoted has no say in how the sentence is built.
    words = ["," if t.kind == "pause" else t.word for t in tokens]
    words = ['"' if t.quoted else word for t, word in zip(tokens, words, strict=True)]
    if sum(is_unspaced(word) for word in words) > len(words) / 3:
        return tuple(_unspaced_clauses(text, tokens, words))
    edges = [0, *_edges(tokens, words), len(tokens)]
    return tuple(_clause(text, tokens[a:b], words[a:b]) for a, b in pairwise(edges))


def _edges(tokens: Sequence[Token], words: Sequence[str]) -> Iterator[int]:
    """Where each clause but the first begins."""
    start = next(place for place, token in enumerate(tokens) if token.is_word)
    place = start + max(1, _link(words, start)[1])
    while place < len(words):
        length = 1
        if tokens[place].is_word and not (tokens[place].quoted and words[place - 1] != ","):
            if _begins_clause(tokens, words, start, place):
                start, length = place, max(1, _link(words, place)[1])
                yield start
        place += length


def _begins_clause(tokens: Sequence[Token], words: Sequence[str], start: int, place: int) -> bool:
    word, after_pause = words[place], words[place - 1] == ","
    link, length = _link(words, place)
    is_turned = words[place - 1] in ("nothing", "anything", "all") and word == "but"
    if place - start == 2 and after_pause and words[start] in _REPLIES:
        return False
    if after_pause and tokens[place - 1].word in _STOPS:
        return True
    if word in _ALWAYS_LINKS or length > 1:
        return not is_turned and words[place : place + 2] not in (["though", ","], ["though"])
    is_subject = word in SUBJECTS and word not in ("it", "you", "there")
    if not (link or after_pause or is_subject):
        return False
    ahead = _up_to_a_break(words[place + length : place + length + _LOOK_AHEAD])
    so_far = words[max(start, place - 4 * _LOOK_AHEAD) : place]
    opener, skip = _link(so_far, 0)
    earlier, group = verb_group(so_far[skip:]), verb_group(ahead)
    if link in _RELATIVES:
        if words[place - 1] in PREPOSITIONS or not group:
            return False
        # One that stands inside the subject stays there: "guests who have not paid get a note".
        return bool(earlier) or not _aside(words[start : place + 2 * _LOOK_AHEAD][-32:])
    if not link and not after_pause:
        return bool(earlier and group) and opener in CONDITIONS and words[place - 1] != "that"
    if ahead[:1] and ahead[0] in NEGATORS and ahead[0] != "nor":
        return link != "or"
    if (
        not link
        and (opener in _OPENS_A_SENTENCE or so_far[0] in NEGATORS)
        and word in ("just", "only")
    ):
        return True
    if not group:
        return word in ("just", "only") or (link == "and" and ahead[:1] in (["just"], ["only"]))
    has_subject = (group.start > 0 and not ahead[0].endswith("ly")) or ahead[0] in HELPERS
    if link not in ("", "and", "or"):
        return has_subject or link in ("then", "so")
    if has_subject:
        # "Staff and guests can book" has one subject, and "no ads, we hate them" has two clauses.
        return bool(earlier) or ahead[0] in SUBJECTS or (after_pause and so_far[0] in NEGATORS)
    # A second verb shares the first one's subject and its "not", unless a condition ends here.
    return not link and opener in _OPENS_A_SENTENCE and bool(earlier)


def _link(words: Sequence[str], place: int) -> tuple[str, int]:
    """The link that starts here, and how many words it has."""
    for length in (3, 2):
        if link := _PHRASE_LINKS.get(tuple(words[place : place + length])):
            return link, min(length, len(words) - place)
    word = words[place]
    if word in _ALWAYS_LINKS or word in _LINKS_BEFORE_A_VERB or (place and word in _RELATIVES):
        return _SAME_LINK.get(word, word), 1
    return "", 0


def _up_to_a_break(words: Sequence[str]) -> list[str]:
    breaks = (
        p for p, w in enumerate(words) if w == "," or w in _ALWAYS_LINKS or (p and w in _RELATIVES)
    )
    return list(words[: next(breaks, len(words))])


def _aside(words: Sequence[str]) -> range:
    """A relative clause between the subject and its verb."""
    start = next((p for p, word in enumerate(words) if p and word in _RELATIVES), 0)
    if not start or verb_group(words[:start]):
        return range(0)
    inner = verb_group(["they", *words[start + 1 : start + _LOOK_AHEAD]])
    first = start + (inner.end if inner else 2)
    for place in range(first, min(len(words), first + _LOOK_AHEAD)):
        word, before = words[place], words[place - 1]
        if word in _ALWAYS_LINKS or word in ("and", "or"):
            break
        is_verb = plain_verb(word) and not word.endswith(("ing", "ed")) and place + 1 < len(words)
        is_free = before not in DETERMINERS and before not in PREPOSITIONS
        if word in HELPERS or (is_verb and is_free and words[place + 1] != ","):
            return range(start, place)
    return range(0)


def _clause(text: str, tokens: Sequence[Token], words: list[str]) -> Clause:
    first = next(place for place, token in enumerate(tokens) if token.is_word)
    if (
        words[first] in _REPLIES
        and words[first + 1 : first + 2] == [","]
        and tokens[-2:] != tokens[first:]
    ):
        first = min(first + 2, len(words) - 1)
    link, length = _link(words, first)
    if (
        words[first] in _RELATIVES
        and tokens[0].start
        and text[: tokens[0].start][-3:].strip()[-1:].isalnum()
    ):
        link, length = words[first], 1
    skip, last = first + length, len(words)
    while last > skip and not tokens[last - 1].is_word:
        last -= 1
    body, typed = words[skip:last], tokens[skip:last]
    aside = _aside(body)
    group = _main_group(body, aside, link)
    denied = denial(body, group, aside)
    marked = denied.marked(tokens, skip)
    clause = _located(text, marked)._replace(link=link, negated=denied.of_clause)
    if not group:
        return clause
    subject = typed[: aside.start if aside else group.start]
    pauses = [place + 1 for place, token in enumerate(subject) if token.kind == "pause"]
    actor = _name(subject[max(pauses, default=0) :])
    is_order = body[group.start] == plain_verb(body[group.start]) and not group.modal
    return clause._replace(
        modal=group.modal,
        actor=actor,
        verb=group.verb,
        object=_name(typed[group.end :]),
        is_past=group.is_past,
        is_imperative=is_order
        and not actor
        and link not in _RELATIVES
        and SUBJECTS.isdisjoint(body[group.start : group.end]),
    )


def _main_group(words: Sequence[str], aside: range, link: str) -> VerbGroup | None:
    if aside:
        group, shift = verb_group(["they", *words[aside.stop :]]), aside.stop - 1
    elif link in ("who", "which", "that") and words and plain_verb(words[0]):
        group, shift = verb_group(["they", *words]), -1
    else:
        return verb_group(words)
    return group and group._replace(start=group.start + shift, end=group.end + shift)


def _name(tokens: Sequence[Token]) -> str:
    """The noun phrase that these tokens open with."""
    found: list[str] = []
    for token in tokens:
        ends = token.word in PREPOSITIONS and token.word != "of" and not token.quoted
        if token.kind == "pause" or ends:
            break
        is_filler = token.word in (
            "a",
            "an",
            "the",
            "no",
            "any",
            "not",
            "never",
            "please",
            "also",
            "just",
        )
        if token.is_word and not is_filler:
            found.append(token.word)
    return " ".join(found)


def _located(text: str, tokens: Sequence[Token]) -> Clause:
    inner = [token for token in tokens if token.kind != "pause"]
    start, end = inner[0].start, inner[-1].end
    return Clause(text[start:end], start, end, tuple(tokens))


def _unspaced_clauses(text: str, tokens: Sequence[Token], words: list[str]) -> Iterator[Clause]:
    japanese = is_japanese(text)
    last = max(place for place, token in enumerate(tokens) if token.is_word)
    start, turn = 0, ""
    for place, token in enumerate(tokens):
        is_edge = token.kind == "pause" and start < place < last and tokens[place - 1].is_word
        ending = "".join(words[max(start, place - 3) : place]) if is_edge else ""
        link = next((k for k, v in _UNSPACED_LINKS.items() if re.search(f"(?:{v})$", ending)), "")
        if place + 1 < len(tokens) and not (
            is_edge and (link or not japanese or token.word in _STOPS)
        ):
            continue
        own = words[start : place + 1]
        denied = unspaced_denial(own, japanese)
        marked = denied.marked(tokens[start : place + 1])
        joined = "".join(own)
        yield _located(text, marked)._replace(
            # "But" and "and" end the first clause in Japanese, and belong to the second.
            link=link if link in ("if", "when", "because") else turn,
            negated=denied.of_clause,
            modal=next((k for k, v in _UNSPACED_MODALS.items() if re.search(v, joined)), ""),
            is_past=bool(re.search("(?:た|でした)(?:が|けど|ので)?,?$", joined)),
        )
        start, turn = place + 1, link if link in ("but", "and") else ""
