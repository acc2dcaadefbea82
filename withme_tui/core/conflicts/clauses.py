"""Cutting a statement into clauses, and marking what each word does in its clause."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import Literal

from withme_tui.core.conflicts.english import english_tokens
from withme_tui.core.conflicts.japanese import unspaced_tokens
from withme_tui.core.conflicts.measures import Measure, measures
from withme_tui.core.conflicts.vocabulary import Token, vocabulary
from withme_tui.core.language.inflect import plural
from withme_tui.core.language.quantities import quantities
from withme_tui.core.language.words import STOP_WORDS, is_unspaced

Names = frozenset[str]
Zone = Literal["subject", "predicate", "condition"]
# Most of the sets in a remembered claim are empty, and each new one would take 200 bytes.
NO_NAMES: Names = frozenset()

_NEGATORS = frozenset({"not", "no", "nobody", "without"})
_VERB_MARKS = frozenset({"can", "must", "will", "is", "needs", "not"})
_MODALS = frozenset({"can", "must", "will"})
_CONTENT = frozenset({"fine", "ok", "okay", "enough", "happy", "acceptable", "great", "do"})
_PRONOUNS = frozenset({"it", "they", "you"})
_DETERMINERS = frozenset({"the", "its", "their", "our"})
_PREPOSITIONS = frozenset({"by", "to", "in", "of"})
# How soon after "and" or a comma a verb must come for a new clause to have started there.
_SUBJECT_REACH = 4
_SCENE_OPENERS = frozenset(
    "in on at with without within for between from inside by above below over under".split()
)
_SUPPOSED_DEEDS = frozenset(
    """arrive book bring buy cancel come enter fail get leave lose miss order pass pay return sign
    spend stay turn win""".split()
)
_RELATIVES = frozenset({"who", "that", "which", "they"})
_LONGEST_SCENE = 7
_LONGEST_LABEL = 5
_LONGEST_FRAGMENT = 3
# Asked for the problem, people often state a requirement, so this label alone dates nothing.
_PROBLEM = "the problem"


@dataclass(slots=True)
class Word:
    """A token in its place."""

    name: str
    typed: str
    mark: str
    measure: Measure | None = None
    zone: Zone = "subject"
    preposition: str = ""
    negator: int | None = None
    """The position of the word that denies this one."""


# The claims and the sketch of a statement are made one after the other.
@lru_cache(maxsize=16)
def clauses(text: str) -> list[list[Word]]:
    """The clauses of a statement, without any that only give a motive.

    >>> [[w.name for w in c if not w.mark] for c in clauses("Guests read, but admins edit.")]
    [['guest', 'see'], ['admin', 'edit']]
    """
    found = [clause for clause in _cut(_with_if(_without_label(_words(text)))) if clause]
    for earlier, clause in pairwise(found):
        _name_the_object(clause, earlier)
        _name_the_subject(clause, earlier)
    for clause in found:
        _name_the_modifier(clause)
        _name_what_is_counted(clause)
        _mark_zones(clause)
        _mark_denials(clause)
    return found


def names_in(words: Iterable[Word]) -> Names:
    """The meanings among some words, leaving out the grammar."""
    return frozenset(word.name for word in words if not word.mark) or NO_NAMES


def _words(text: str) -> list[Word]:
    def tokens(stretch: str) -> list[Token]:
        return unspaced_tokens(stretch, text) if unspaced else english_tokens(stretch)

    unspaced = is_unspaced(text)
    found: list[Word] = []
    start = 0
    for measure in measures(text):
        found += [Word(*token) for token in tokens(text[start : measure.start])]
        found.append(Word("amount", measure.typed, "amount", measure))
        start = measure.end
        if measure.kind in ("count", "rate") and measure.unit:
            # What is counted is also what the statement is about, as are the words describing it.
            noun = plural(measure.unit) if measure.unit.isascii() else measure.unit
            counted = [t for t in tokens(noun) if not t.mark]
            typed = [t for t in tokens(measure.typed) if not t.mark and not quantities(t.typed)]
            described = (
                typed[-2:-1] if [t.name for t in typed[-1:]] == [t.name for t in counted] else []
            )
            found[-1].measure = measure._replace(unit=counted[-1].name if counted else measure.unit)
            found += [Word(*token) for token in described + counted]
    return found + [Word(*token) for token in tokens(text[start:])]


def _without_label(words: list[Word]) -> list[Word]:
    """Keep of a label, as in "Export formats: CSV only", what says something about the rest."""
    marks = [word.mark for word in words[: _LONGEST_LABEL + 1]]
    if "colon" not in marks:
        return words
    label, rest = words[: marks.index("colon")], words[marks.index("colon") + 1 :]
    if any(word.mark in ("ruled_out", "not") for word in label):
        return rest if any(w.mark in _NEGATORS for w in rest) else [Word("no", "no", "no"), *rest]
    narrows = any(w.mark in ("when", "soft", "other_time") and w.typed != _PROBLEM for w in label)
    # In "Video uploads: each file is 2 GB" the label says what the amount is for.
    is_subject = len(label) > 1 and all(not w.mark for w in label) and any(w.measure for w in rest)
    if not is_subject and not narrows and _stands_alone(rest):
        return rest
    if any(word.measure or word.mark in ("other_time", "soft", "when") for word in label + rest):
        if all(word.mark for word in label + rest):
            return [Word(word.typed, word.typed, "") for word in label[-1:]] + rest
        return [*label, Word("is", "is", "is"), *rest]
    verbs = [word for word in label if word.name in vocabulary().actions]
    return [*verbs, Word("colon", ":", "colon"), *rest] if verbs else rest


def _with_if(words: list[Word]) -> list[Word]:
    """Spell out the condition in "Cancel late and you pay in full"."""
    if words and words[0].typed.partition(" ")[0] in _SUPPOSED_DEEDS:
        for position, (word, following) in enumerate(pairwise(words)):
            if word.mark == "and" and following.typed in (*_PRONOUNS, "we", "there"):
                then = [Word("comma", ",", "comma"), *words[position + 1 :]]
                return [Word("when", "if", "when"), *words[:position], *then]
    return words


def _stands_alone(rest: list[Word]) -> bool:
    """Whether what follows a label names its own subject, as "Problem: 9 calls a day" does not."""
    named = names_in(rest) - vocabulary().options
    if not named or rest[0].measure:
        return False
    return len(named) > 1 or (len(rest) > _LONGEST_FRAGMENT and bool(names_in(rest[:2])))


def _cut(words: list[Word]) -> Iterator[list[Word]]:
    clause: list[Word] = []
    in_motive = False
    for position, word in enumerate(words):
        ahead = words[position + 1 : position + 1 + _SUBJECT_REACH]
        if word.mark in ("stop", "but", "because") or _joins_clauses(word, clause, ahead):
            yield clause
            clause = []
            in_motive = word.mark == "because" or (in_motive and word.mark != "stop")
        elif not in_motive:
            clause.append(word)
    yield clause


def _joins_clauses(word: Word, before: list[Word], ahead: list[Word]) -> bool:
    # In "collect ideas, let users vote, publish the best", it is not users who publish.
    if word.mark == "comma":
        return any(a.mark == "comma" and b.typed in ("let", "lets") for a, b in pairwise(before))
    if word.mark != "and" or not before:
        return False
    # After ", and", a pronoun or a determiner starts a new subject.
    if before[-1].mark == "comma" and len(before) > _SUBJECT_REACH and ahead and ahead[0].mark:
        return all(w.mark != "alone" for w in ahead)
    if not any(w.mark in _VERB_MARKS for w in before):
        return False
    return any(w.mark in _VERB_MARKS for w in ahead) and all(w.mark != "alone" for w in ahead)


def _name_the_object(clause: list[Word], earlier: list[Word]) -> None:
    """In "can view the rota but not change it", "it" is the rota."""
    if clause[-1].typed in ("it", "them") and not earlier[-1].mark:
        clause[-1] = replace(earlier[-1])


def _name_the_subject(clause: list[Word], earlier: list[Word]) -> None:
    """In "files are evidence and can't be altered", it is files that can't be."""
    if clause[0].mark in _MODALS or (clause[0].mark == "is" and len(clause) > 1):
        subject = takewhile(lambda word: word.mark in ("", "filler"), earlier)
        named = list(subject)
        if len(named) < len(earlier) and earlier[len(named)].mark in _VERB_MARKS:
            clause[:0] = map(replace, named)


def _name_the_modifier(clause: list[Word]) -> None:
    """Filler that opens a subject narrows it: "New drivers are...", "Build jobs expire..."."""
    opening = clause[1:4] if clause[0].typed == "for" else clause[:3]
    if len(opening) < 3 or opening[0].mark != "filler":
        return
    first, noun, verb = opening
    is_plain = first.typed not in STOP_WORDS and not first.typed.endswith("ly")
    is_subject = not noun.mark and noun.typed.endswith("s")
    is_verb = verb.mark in _VERB_MARKS or verb.name in vocabulary().actions
    if is_plain and is_subject and (is_verb or first is not clause[0]):
        first.name, first.mark = first.typed, ""


def _name_what_is_counted(clause: list[Word]) -> None:
    """No plural shows where the noun ends in "one loyalty point", so it takes in the next word."""
    for amount, first, second in zip(clause, clause[1:], clause[2:], strict=False):
        is_noun = not second.mark and second.name not in vocabulary().verbs
        is_plain = is_noun and not second.typed.endswith(("s", "ed", "ing", "ly"))
        if (one := amount.measure) and one.value == 1 and one.unit == first.name and is_plain:
            amount.measure = one._replace(unit=second.name)


def _sets_the_scene(clause: list[Word]) -> int:
    """How many opening words give a situation, as in "On match days we open early"."""
    if clause[0].typed == "overnight":
        return 1
    if clause[0].typed not in _SCENE_OPENERS:
        return 0
    for position, word in enumerate(clause[:_LONGEST_SCENE]):
        # "For 30 days" gives an amount, and "for guests" says who acts.
        is_for_someone = clause[0].typed == "for" and word.name in vocabulary().roles
        is_amount = word.measure and position == 1 and clause[0].typed not in ("over", "under")
        if word.mark in _VERB_MARKS or is_for_someone or is_amount:
            break
        if word.mark in ("comma", "speaker") or word.typed in (*_PRONOUNS, "there"):
            return position
        if word.typed == "the" and position > 1 and not clause[position - 1].mark:
            return position
    return 0


def _mark_zones(clause: list[Word]) -> None:
    zone: Zone = "subject"
    in_condition = False
    # "If it takes a minute, that's fine" sets a limit and not a condition.
    for before, word in pairwise([clause[-1], *clause]):
        if word.typed == "if" and before.typed in _CONTENT:
            word.mark = "filler"
    preposition = ""
    unlisted_verb = _unlisted_verb(clause)
    scene = _sets_the_scene(clause)
    for position, word in enumerate(clause):
        is_action = position == unlisted_verb or (
            word.name in vocabulary().actions and not word.mark and not _describes(clause, position)
        )
        # "Users without an account cannot post" is about some users only.
        describes_subject = word.mark == "without" and zone == "subject" and position > 0
        is_restriction = describes_subject and _has_modal(clause[position:])
        if word.mark == "when" or is_restriction or _picks_by_a_lack(clause, position, zone):
            in_condition = True
            word.mark = "when"
        elif word.mark == "comma" or (word.mark in _MODALS and _ends_condition(clause, position)):
            in_condition, zone = False, "predicate" if word.mark in _MODALS else zone
        elif not in_condition and (word.mark in (*_VERB_MARKS, "speaker") or is_action):
            zone = "predicate"
        if word.mark in _PREPOSITIONS:
            preposition = word.mark
        elif (
            word.mark in _VERB_MARKS or word.mark == "comma" or (is_action and preposition == "to")
        ):
            preposition = ""
        word.zone = "condition" if in_condition or position < scene else zone
        word.preposition = preposition


def _describes(clause: list[Word], position: int) -> bool:
    """Whether a verb opens the subject, as in "An expired card"."""
    opens = all(word.typed in ("a", "an", "the") for word in clause[:position])
    return opens and clause[position].typed.endswith("ed")


def _picks_by_a_lack(clause: list[Word], position: int, zone: Zone) -> bool:
    """In "delete any review that they don't like", the denial only says which reviews."""
    if zone != "predicate" or clause[position].typed not in _RELATIVES or clause[position - 1].mark:
        return False
    return any(word.mark == "not" for word in clause[position + 1 : position + _SUBJECT_REACH])


def _unlisted_verb(clause: list[Word]) -> int | None:
    """Where the verb is in "It controls pumps" and "The coach picks the team"."""
    if any(word.mark in _VERB_MARKS for word in clause):
        return None
    if len(clause) > 1 and clause[0].typed in _PRONOUNS and not clause[1].mark:
        return 1
    for position, (word, following) in enumerate(pairwise(clause)):
        if not word.mark and following.typed in _DETERMINERS:
            return position
    return None


def _has_modal(words: list[Word]) -> bool:
    return any(word.mark in _MODALS for word in words)


def _ends_condition(clause: list[Word], position: int) -> bool:
    """Whether a modal is the main verb, as in "Orders placed after noon will ship next day"."""
    if clause[position - 1].typed in _PRONOUNS:
        return False
    return clause[0].mark != "when" and not any(w.mark in _VERB_MARKS for w in clause[:position])


def _mark_denials(clause: list[Word]) -> None:
    marks = [word.mark for word in clause]
    # "Cannot post without signing in" asks for signing in, and rules nothing out. Nor do
    # "Without a badge, you can't enter" and "An order with no address is rejected".
    if "without" in marks:
        lack = marks.index("without")
        is_demanded = _NEGATORS & {*marks[:lack]} or "ruled_out" in marks[lack:]
        if (is_demanded and "comma" not in marks) or (lack == 0 and "not" in marks):
            return
    # "Not until it is open ten minutes" says when, and rules nothing out.
    waits = [position for position, word in enumerate(clause) if word.typed == "until"]
    if waits and any(w.measure and w.measure.kind == "time" for w in clause[waits[0] :]):
        return
    negator: int | None = None
    segment_start = 0
    for position, word in enumerate(clause):
        if word.mark == "ruled_out":
            for earlier in clause[segment_start:position]:
                earlier.negator = position
        elif word.mark in _NEGATORS:
            negator = position
        elif word.mark == "comma" and not _continues_a_list(clause[position + 1 :]):
            negator, segment_start = None, position
        elif word.mark in ("except", "alone", "only", "when"):
            negator = position if word.typed in ("until", "unless") else None
        else:
            word.negator = negator


def _continues_a_list(rest: list[Word]) -> bool:
    return any(word.mark == "or" for word in rest[:_SUBJECT_REACH])
