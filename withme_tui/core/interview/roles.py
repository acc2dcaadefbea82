"""The role and strength that a sentence's own words give it."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import tomli

from withme_tui.core.language.patterns import Classes, Pattern
from withme_tui.core.language.sentence import Clause, Sentence, read
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.statements import Role, Strength

_BINDING = ("must", "should", "need to", "have to", "want")
_REGRET = Pattern("should have been")
_OPENS_A_CLAUSE = ("who", "which", "what", "whether", "where", "how")
_PEOPLE_TALKING = ("i", "we")


class _Wordings(NamedTuple):
    not_wanted: Pattern
    after_all: Pattern
    gives_up: Pattern
    could: Pattern
    should: Pattern
    undecided: Pattern
    example: Pattern
    motive: Pattern
    as_things_are: Pattern
    opens_with_today: Pattern
    trouble: Pattern
    wish: Pattern


class Sense(NamedTuple):
    """A role and a strength. Without `is_plain` the words allow it, and do not insist on it."""

    role: Role
    strength: Strength | None = None
    is_plain: bool = True


@lru_cache(maxsize=256)
def sense_of(sentence: Sentence) -> Sense | None:
    """What the words themselves say. None for a plain statement, which could be anything.

    >>> [sense_of(read(s))[:2] for s in ("We don't need an app.", "A chart would be nice.")]
    [('exclusion', None), ('requirement', 'could')]
    """
    if _wordings().undecided.fits(sentence) or (sentence.is_question and not sentence.is_fragment):
        return Sense("open")
    if _wordings().example.fits(sentence):
        return Sense("example")
    if left_out := _left_out(sentence):
        return left_out
    if _wordings().opens_with_today.fits(sentence) and not _wordings().could.fits(sentence):
        return Sense(
            "background", is_plain=not any(c.modal in _BINDING[:2] for c in sentence.clauses)
        )
    strength = strength_of(sentence)
    is_as_things_are = _is_as_things_are(sentence)
    if strength != "must" or _is_demanded(sentence, is_as_things_are):
        return Sense("requirement", strength)
    if _wordings().motive.fits(sentence):
        return Sense("motive")
    if is_as_things_are:
        return Sense("background")
    main = sentence.main
    if main.is_imperative or (main.modal in ("can", "may", "will") and not _complains(sentence)):
        return Sense("requirement", "must")
    if _complains(sentence) or _tells_a_story(main):
        return Sense("background", is_plain=False)
    return None


def foreseen(fact: Fact) -> tuple[Role, Strength | None]:
    """How a fact is likely to be read, for showing it before it is confirmed."""
    sense = sense_of(read(fact.text)) or Sense("requirement", "must")
    role = fact.role or ("requirement" if fact.strength else sense.role)
    return role, (fact.strength or sense.strength or "must") if role == "requirement" else None


def strength_of(sentence: Sentence) -> Strength:
    """A plain wish is a must, and so is a prohibition. SHOULD and MAY are as in RFC 2119."""
    shouted = {token.word for token in sentence.tokens if token.text.isupper()}
    if any(clause.modal == "must" for clause in sentence.clauses):
        return "must"
    if sentence.negated and sentence.main.modal not in ("", "would"):
        return "must"
    if _wordings().could.fits(sentence) or (
        "may" in shouted and len(shouted) < len(sentence.words) / 2
    ):
        return "could"
    is_shouted = "should" in shouted and len(shouted) < len(sentence.words) / 2
    return "should" if is_shouted or _wordings().should.fits(sentence) else "must"


def _left_out(sentence: Sentence) -> Sense | None:
    """An exclusion, unless the sentence also asks for something. Then all of it must be kept."""
    is_giving_up = _wordings().gives_up.fits(sentence) and not any(
        c.is_condition for c in sentence.clauses
    )
    matches = [match for match in _wordings().not_wanted.find(sentence) if not match.quoted]
    if not matches and not is_giving_up:
        return None
    end = matches[0].end if matches else sentence.clauses[0].end
    start = matches[0].start if matches else 0
    others = [c for c in sentence.clauses if c.start >= end or c.end <= start]
    # "It need not be quick" only loosens a demand, and what follows says how far.
    only_loosens = bool(matches and others) and matches[0].tokens[-1].word in ("to", "not")
    turns = any(match.start >= end for match in _wordings().after_all.find(sentence))
    if only_loosens or turns or any(c.is_condition or _asks_for_something(c) for c in others):
        return Sense("requirement", strength_of(sentence), is_plain=False)
    return Sense("exclusion", is_plain=bool(matches))


def _asks_for_something(clause: Clause) -> bool:
    part = read(clause.text)
    if _wordings().not_wanted.fits(part) or clause.link == "because":
        return False
    turns = clause.link == "but" or part.words[:1] in (("just",), ("only",))
    turns = turns or clause.verb in ("need", "want")
    return turns or bool(clause.modal and clause.modal != "would") or clause.is_imperative


def _is_demanded(sentence: Sentence, is_as_things_are: bool) -> bool:
    binding = [c for c in sentence.clauses if c.modal in _BINDING and not c.is_condition]
    # "At the moment I have to ring them" tells of a chore, and asks for nothing.
    if is_as_things_are or (_complains(sentence) and is_about_themselves(sentence)):
        binding = [c for c in binding if c.modal != "have to" or c.actor.lower() == "it"]
    is_a_regret = _REGRET.fits(sentence)
    return any(not (c.is_past or is_a_regret) for c in binding) or _wordings().wish.fits(sentence)


def _complains(sentence: Sentence) -> bool:
    """Trouble in a condition is what a rule is for: "If they forget it, send a link"."""
    asks = any(clause.is_imperative or clause.modal for clause in sentence.clauses)
    has_outcome = asks or not any(word in _PEOPLE_TALKING for word in sentence.words)
    conditions = [clause for clause in sentence.clauses if clause.is_condition and has_outcome]
    return any(
        not any(clause.start <= match.start < clause.end for clause in conditions)
        for match in _wordings().trouble.find(sentence)
    )


def _is_as_things_are(sentence: Sentence) -> bool:
    """An order is about the product, whatever it mentions: "Show last week's jobs"."""
    # In "It lists who is currently on shift" the time is the user's, and not the speaker's.
    inner = next(
        (t.start for t in sentence.tokens[1:] if t.word in _OPENS_A_CLAUSE), len(sentence.text)
    )
    starts = {m.start for m in _wordings().as_things_are.find(sentence) if m.start < inner}
    orders = (c for c in sentence.clauses if c.is_imperative and c.start not in starts)
    return bool(starts) and not any(orders)


def _tells_a_story(clause: Clause) -> bool:
    """In "Logs kept 30 days" the past form is a terse way to state a rule."""
    words = {token.word for token in clause.tokens}
    is_someone = clause.actor.lower() in (*_PEOPLE_TALKING, "he", "she", "they", "someone", "it")
    return clause.is_past and (is_someone or not words.isdisjoint(("was", "were", "had", "did")))


def is_about_themselves(sentence: Sentence) -> bool:
    return sentence.main.actor.lower() in _PEOPLE_TALKING


@cache
def _wordings() -> _Wordings:
    table = tomli.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    classes = Classes(table["classes"])
    return _Wordings(*(Pattern(*table[name], classes=classes) for name in _Wordings._fields))
