"""What a statement claims: who does what, under which conditions, and what it rules out."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile

from withme_tui.core.conflicts.bounds import amounts_in
from withme_tui.core.conflicts.clauses import NO_NAMES, Names, Word, clauses, names_in
from withme_tui.core.conflicts.measures import Measure
from withme_tui.core.conflicts.scopes import Denial, actors_in, denials_in, exclusive_in
from withme_tui.core.conflicts.vocabulary import vocabulary
from withme_tui.core.language.words import count_words

# Longer text is a pasted block or a run-on, which no rule here reads reliably.
_LONGEST_STATEMENT = 600
# The most words in a brief statement, where each clause counts for some more.
_BRIEF, _CLAUSE_LENGTH = 18, 3
REMEMBERED_STATEMENTS = 8192
_BEFORE_A_VERB = frozenset({"can", "must", "will", "not", "speaker"})
_OPENING_AN_OBJECT = frozenset("a an no the each every any their its our your my".split())
_PREVENTING = frozenset({"block", "blocks", "prevent", "prevents"})
_DEMANDING = frozenset({"will", "must", "can", "wish", "needs"})
_OLD_WAYS = frozenset({"manual", "by post"})


@dataclass(frozen=True, slots=True)
class Claim:
    """One clause, as the rules see it. Meanings go by their names in the vocabulary."""

    typed: dict[str, str]
    """The person's first wording of each meaning and mark."""
    marks: Names
    """The kinds of grammar word present, as named in grammar.toml."""
    topic: Names
    """Everything named outside conditions, asserted or denied."""
    asserted: Names
    implied: Names
    """What is asserted, with its near synonyms and the broader meanings that take it in."""
    subject: Names
    """What is named before any verb."""
    wording: tuple[str, ...]
    """The meanings and marks in order, without filler."""
    verbs: Names
    """What stands where a verb would."""
    compounds: frozenset[tuple[str, str]]
    qualifiers: Names
    """What follows a preposition, and so narrows the claim."""
    each: Names
    """What an amount is given for, as in "per file" and "each team"."""
    conditions: Names
    cases: Names
    """Listed cases such as "weekend", and thresholds such as "over $50"."""
    actors: Names
    only: Names
    """What "only" applies to."""
    denials: tuple[Denial, ...]
    measures: tuple[Measure, ...]
    is_brief: bool
    """The whole statement is short, so a word that it shares is unlikely to be there by chance."""

    def phrase(self, names: Names) -> str:
        """The person's words for some meanings, in the order said."""
        return " ".join(self.typed[name] for name in dict.fromkeys(self.wording) if name in names)


@lru_cache(maxsize=REMEMBERED_STATEMENTS)
def claims(text: str) -> tuple[Claim, ...]:
    """The claims in a statement. A question makes none.

    >>> claim, = claims("Only managers can sign off refunds at weekends.")
    >>> set(claim.only), sorted(claim.topic), set(claim.cases)
    ({'manager'}, ['approve', 'manager', 'refund'], {'weekend'})
    """
    if not is_readable(text):
        return ()
    found: list[Claim] = []
    cut = clauses(text)
    is_brief = count_words(text) + _CLAUSE_LENGTH * len(cut) <= _BRIEF
    for clause in cut:
        found.append(_claim(clause, found[-1] if found else None, is_brief))
    return tuple(claim for claim in found if not _is_about_another_time(claim))


def is_readable(text: str) -> bool:
    """Whether a text could claim anything: it is neither a question nor very long."""
    return len(text) <= _LONGEST_STATEMENT and not text.rstrip().endswith(("?", "？"))


def with_broader(names: Iterable[str]) -> Names:
    """Meanings together with those that take them in.

    >>> sorted(with_broader(["Android"]))
    ['Android', 'mobile', 'mobile app']
    """
    broader, named = vocabulary().broader, frozenset(names)
    return named.union(*[broader[name] for name in named if name in broader])


def with_related(names: Names) -> Names:
    """Meanings together with their near synonyms and those that take them in.

    >>> "vehicl" in with_related(frozenset({"van"}))
    True
    """
    alike = vocabulary().alike
    return with_broader(names).union(*[alike[name] for name in names if name in alike])


def _is_about_another_time(claim: Claim) -> bool:
    """Whether a claim is about a later stage, or a habit such as "I sort them by hand"."""
    is_habit = "speaker" in claim.marks and claim.marks.isdisjoint(_DEMANDING)
    return "other_time" in claim.marks or (is_habit and not claim.asserted.isdisjoint(_OLD_WAYS))


def _claim(clause: list[Word], previous: Claim | None, is_brief: bool) -> Claim:
    amounts, thresholds = amounts_in(clause)
    named = [word for word in clause if not word.mark]
    cases = names_in(named) & vocabulary().cases
    main = [word for word in named if word.zone != "condition" and word.name not in cases]
    denials = tuple(denials_in(clause))
    denied = {name for denial in denials for part in denial.parts for name in part}
    wanted = takewhile(lambda word: word.typed not in _PREVENTING or word is main[0], main)
    asserted = names_in(word for word in wanted if word.negator is None or amounts) - denied
    asserted |= names_in(word for word in main if word.typed in _PREVENTING) - denied
    actors = actors_in(clause)
    if previous and not actors and clause[0].mark in ("can", "not", "must", "will"):
        actors = previous.actors
    return Claim(
        typed={word.name: word.typed for word in reversed(clause)},
        marks=frozenset(word.mark for word in clause if word.zone != "condition"),
        topic=names_in(main),
        asserted=asserted,
        implied=with_related(asserted) - denied,
        subject=_subject(clause),
        wording=tuple(word.name for word in clause if word.mark not in ("filler", "possessive")),
        verbs=_verbs(clause),
        compounds=_compounds(clause),
        qualifiers=names_in(word for word in main if word.preposition not in ("", "of")),
        each=names_in(b for a, b in pairwise(clause) if a.mark == "each") - {"user"} or NO_NAMES,
        conditions=_conditions(named) | thresholds or NO_NAMES,
        cases=cases | thresholds or NO_NAMES,
        actors=actors,
        only=exclusive_in(clause) or NO_NAMES,
        denials=denials,
        measures=amounts,
        is_brief=is_brief,
    )


def _conditions(named: list[Word]) -> Names:
    return frozenset(
        word.name if word.negator is None else f"not {word.name}"
        for word in named
        if word.zone == "condition"
    )


def _verbs(clause: list[Word]) -> Names:
    known = vocabulary()
    found = set()
    for before, word, after in zip([None, *clause], clause, [*clause[1:], None], strict=False):
        if word.mark or word.zone == "condition" or word.name in known.roles:
            continue
        follows_modal = before and before.mark in _BEFORE_A_VERB and before.typed != "nothing"
        takes_object = after and after.typed in _OPENING_AN_OBJECT
        is_noun = before and (before.typed in _OPENING_AN_OBJECT or before.measure)
        if follows_modal or (not is_noun and (takes_object or word.name in known.verbs)):
            found.add(word.name)
    return frozenset(found)


def _compounds(clause: list[Word]) -> frozenset[tuple[str, str]]:
    words = (word for word in clause if word.mark != "possessive")
    return frozenset((a.name, b.name) for a, b in pairwise(words) if not a.mark and not b.mark)


def _subject(clause: list[Word]) -> Names:
    """Before a modal, even a word that could be a verb is a noun: "Search must be fast"."""
    for position, word in enumerate(clause):
        if word.mark in ("can", "must", "will", "is"):
            return names_in(w for w in clause[:position] if w.zone != "condition")
        if word.mark in ("speaker", "comma", "in", "by", "when"):
            break
    return names_in(word for word in clause if word.zone == "subject")
