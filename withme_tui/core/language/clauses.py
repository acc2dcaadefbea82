"""The clause splitter: who does what in each part of a sentence, and whether it is denied."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from withme_tui.core.language.links import (
    CONDITIONS,
    LINKS_BEFORE_A_VERB,
    RELATIVES,
    STOPS,
    edges,
    relative_inside,
    relative_verb,
)
from withme_tui.core.language.negation import denial, unspaced_denial
from withme_tui.core.language.scripts import is_japanese, is_unspaced
from withme_tui.core.language.tokens import Token
from withme_tui.core.language.verb_groups import verb_group
from withme_tui.core.language.verbs import (
    HELPERS,
    PREPOSITIONS,
    SUBJECTS,
    is_adverb,
    plain_verb,
)

_SHARE_A_SUBJECT = frozenset("and or but then".split())
_NOT_IN_A_NAME = frozenset("a an the no any".split())
_UNSPACED_LINKS = {
    "but": "が|けど|けれど|けれども|ものの",
    "because": "ので|から|ため",
    "if": "たら|れば|なら|場合は?|場合に",
    "when": "ときは?|時は?|ときに|時に",
    "and": "[してでずく]",
}
_CHINESE_LINKS = {"但是": "but", "但": "but", "如果": "if", "因为": "because", "所以": "so"}
_UNSPACED_MODALS = {
    "need to": "必要[はが]?(?:ない|ありま)|不要",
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
    words = ['"' if t.quoted else "," if t.kind == "pause" else t.word for t in tokens]
    if is_unspaced(text) and sum(map(is_unspaced, words)) > len(words) / 3:
        return tuple(_unspaced_clauses(text, tokens, words))
    found: list[Clause] = []
    for (start, link, body), (end, _, _) in pairwise([*edges(tokens, words), (len(words), "", 0)]):
        before = found[-1] if found and link in _SHARE_A_SUBJECT else None
        found.append(_clause(text, tokens[start:end], words[start:end], link, body - start, before))
    # In "after lunch the doors open" the first word only opens a phrase.
    if len(found) == 1 and found[0].link in CONDITIONS & LINKS_BEFORE_A_VERB:
        return (found[0]._replace(link=""),)
    return tuple(found)


def _clause(
    text: str,
    tokens: Sequence[Token],
    words: list[str],
    link: str,
    first: int,
    before: Clause | None,
) -> Clause:
    last = len(words)
    while last > first and not tokens[last - 1].is_word:
        last -= 1
    body, typed = words[first:last], tokens[first:last]
    inside = relative_inside(body)
    shares_subject = bool(before and before.actor and body and plain_verb(body[0]))
    if inside:
        group = relative_verb(body[inside.stop :])
        group = group and group._replace(
            start=group.start + inside.stop, end=group.end + inside.stop
        )
    else:
        group = relative_verb(body) if link in RELATIVES else verb_group(body)
        group = group or (relative_verb(body) if shares_subject else None)
    denied = denial(body, group, inside)
    clause = _located(text, denied.marked(tokens, first))._replace(
        link=link, negated=denied.of_clause
    )
    if not group:
        return clause
    subject = typed[: inside.start if inside else group.start]
    subject = subject[:-1] if inside and subject[-1].kind == "pause" else subject
    pauses = [place + 1 for place, token in enumerate(subject) if token.kind == "pause"]
    asked_of = [word for word in body[group.start : group.end] if word in SUBJECTS]
    actor, modal = _name(subject[max(pauses, default=0) :]) or "".join(asked_of[:1]), group.modal
    if before and not actor:
        actor = before.actor
        modal = modal if body[group.start] in HELPERS else modal or before.modal
    is_bare = body[group.start] in (group.verb, "do") and not (actor or modal)
    return clause._replace(
        modal=modal,
        actor=actor,
        verb=group.verb,
        object=_name(typed[group.end :]),
        is_past=group.is_past,
        is_imperative=is_bare and link not in RELATIVES,
    )


def _name(tokens: Sequence[Token]) -> str:
    """The noun phrase that these tokens open with."""
    found: list[str] = []
    for token in tokens:
        ends = token.kind == "pause" or (token.word in PREPOSITIONS and token.word != "of")
        if ends and not token.quoted and (found or token.kind != "pause"):
            break
        if token.is_word and (token.quoted or token.word not in _NOT_IN_A_NAME):
            found.append(token.word)
    while found and is_adverb(found[-1]) and not found[-1].endswith("ly"):
        found.pop()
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
            is_edge and (link or not japanese or token.word in STOPS)
        ):
            continue
        own = words[start : place + 1]
        denied = unspaced_denial(own, japanese)
        marked = denied.marked(tokens[start : place + 1])
        joined = "".join(own)
        yield _located(text, marked)._replace(
            # "But" and "and" end the first clause in Japanese, and belong to the second.
            link=link if link in ("if", "when", "because") else _CHINESE_LINKS.get(own[0], turn),
            negated=denied.of_clause,
            modal=next((k for k, v in _UNSPACED_MODALS.items() if re.search(v, joined)), ""),
            is_past=bool(re.search("(?:た|でした)(?:が|けど|ので)?,?$", joined)),
        )
        start, turn = place + 1, link if link in ("but", "and") else ""
