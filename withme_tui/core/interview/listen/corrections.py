"""Working out which statement "Actually, make that 50" takes back."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.conflicts.detect import conflict_between
from withme_tui.core.language.quantities import Quantity, quantities
from withme_tui.core.language.retractions import contrast, dropped, retraction, withdraws
from withme_tui.core.language.signals import is_denial, is_fragment
from withme_tui.core.language.words import keywords
from withme_tui.core.model.statements import Statement

_REACH = 40
_JUST_SAID = 3
_SAME_SUBJECT = 0.5
_AROUND_AN_AMOUNT = frozenset(
    keywords("mean say let's closer around roughly nearer maybe probably fine ok enough better")
) | {"お願い"}
# Words that can stand in for one another, so that "make that April" finds its "March".
_ALTERNATIVES = (
    "January|February|March|April|May|June|July|August|September|October|November|December",
    "(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)days?)",
    "(?i:hourly|daily|nightly|weekly|fortnightly|monthly|quarterly|yearly|annually)",
    "(?i:e-?mail|sms|whatsapp|slack)",
    "(?i:csv|pdf|json|xml|excel)",
)
_ADDS = re.compile(r"(?i)\b(?:too|also|as well|to add|to mention|plus)\b")
_AND = re.compile(r"(?i)^(?:(?:hmm|oh|and|also)\W+)+")
# "Drop the file" may be an instruction, but nobody tells a program to scrap something.
_GIVES_UP = re.compile(r"(?i)(?:scrap|forget about) ")
_NO_MORE = re.compile(r"(?i)(?:, | so )not? ([a-z-]+(?: [a-z-]+)??)(?: after all)?(?=[,.!;]|$)")
_SECOND_THOUGHT = re.compile(
    r"(?i)(?:(?P<firm>no,? wait,?|(?:wait|actually),? no,)|no,|sorry,|i mean,?) "
    r"(?!.*\b(?:too|also|as well)\b)"
    r"(?P<new>[\w' -]{1,40})[.!]?"
)


class Correction(NamedTuple):
    """The statement taken back, and what stands in its place."""

    target: Statement
    remainder: str
    """The new sentence without "actually". Empty for a plain "scratch that"."""
    rewording: str = ""
    """The earlier sentence with the new amount put in."""


def find_correction(
    sentence: str, live: Sequence[Statement], same_answer: bool = False
) -> Correction | None:
    """A soft "actually" corrects only what it contradicts, since people also say it to add.

    With `same_answer`, the last live statement was said in the same breath as this sentence.
    """
    signal = retraction(sentence)
    is_firm, remainder = signal or (False, sentence)
    latest_first = list(live[: -_REACH - 1 : -1])
    if (pair := contrast(remainder)) and not quantities(pair[0]):
        # "I meant the team, not the public" agrees with "The public shouldn't see it".
        latest_first = [s for s in latest_first if not is_denial(s.sentence.text)]
    if found := _swap(remainder, latest_first, is_signalled=signal is not None):
        return found
    if found := _new_choice(remainder, latest_first):
        return found
    if same_answer and (found := _second_thought(sentence, live[-1])):
        return found
    if signal is None or not latest_first:
        return None
    if found := _new_amount(remainder, latest_first, is_firm) or _new_word(remainder, latest_first):
        return found
    thing, instead = dropped(remainder)
    unwanted = set(keywords(thing))
    for statement in latest_first:
        # Only a sentence that says little else is withdrawn whole.
        said = set(keywords(statement.sentence.text))
        if (
            unwanted
            and unwanted <= said
            and len(said - unwanted) <= 1
            and statement.facet != "idea"
        ):
            return Correction(statement, instead)
        if conflict_between(statement.sentence.text, remainder):
            return Correction(statement, remainder)
    if not is_firm or _ADDS.search(sentence):
        return None
    target = _replaced_whole(sentence, remainder, latest_first)
    if target is None or (target.facet == "idea" and len(live) > 1):
        return None
    return Correction(target, remainder)


def _replaced_whole(
    sentence: str, remainder: str, latest_first: list[Statement]
) -> Statement | None:
    """Keeping both statements loses nothing, so one is taken back only on a clear sign."""
    closest = max(latest_first, key=lambda statement: _shared(remainder, statement))
    if _shared(remainder, closest) >= _SAME_SUBJECT:
        return closest
    last = latest_first[0]
    swaps_short_answer = last.asked and is_fragment(last.text) and is_fragment(remainder)
    if swaps_short_answer and not re.match(r"(?i)\W*(?:make|change) it", sentence):
        return last
    return last if not remainder or withdraws(sentence) else None


def _swap(remainder: str, latest_first: list[Statement], is_signalled: bool) -> Correction | None:
    """Put "50 not 20" into the sentence that has the 20."""
    if (pair := contrast(remainder)) is None:
        return None
    old, new = pair
    are_amounts = bool(quantities(old) and quantities(new))
    # With no "sorry", "staff, not customers" is as likely an answer as a correction.
    if not (are_amounts or (is_signalled and is_fragment(new))):
        return None
    wrong = re.compile(rf"(?<![a-z\d])(?<!\d[.,]){re.escape(old)}(?![a-z\d]|[.,]\d)", re.I)
    for statement in latest_first if is_signalled else latest_first[:_JUST_SAID]:
        text = statement.sentence.text
        if match := wrong.search(text):
            rest = text[match.end() :]
            # In "I said 45 members but it's 60" the members are still what is counted.
            if are_amounts and " " not in new and new[0].isdigit() and new[-1].isdigit():
                rest = "".join(match[0].partition(" ")[1:]) + rest
            number, _, counted = new.partition(" ")
            # In "4 shops not 3" the sentence has its "shops" already.
            right = number if counted and rest.startswith(f" {counted}") else new
            return Correction(statement, remainder, text[: match.start()] + right + rest)
    return None


def _new_choice(remainder: str, latest_first: list[Statement]) -> Correction | None:
    """Put "Make the report monthly, not weekly" into the sentence about the weekly report."""
    old, new = contrast(_AND.sub("", remainder)) or ("", "")
    subject, _, word = new.rpartition(" ")
    about = set(keywords(subject)) - set(keywords("make"))
    if not about or not any(_are_both(family, old, word) for family in _ALTERNATIVES):
        return None
    for statement in latest_first:
        reworded, count = re.subn(rf"(?i)\b{re.escape(old)}\b", word, statement.sentence.text)
        if (
            count == 1
            and about <= set(keywords(statement.sentence.text))
            and not _is_history(statement)
        ):
            return Correction(statement, remainder, reworded)
    return None


def _are_both(family: str, *choices: str) -> bool:
    return all(re.fullmatch(family, choice) for choice in choices)


def _is_history(statement: Statement) -> bool:
    return statement.general_facet in ("problem", "today")


def _second_thought(sentence: str, last: Statement) -> Correction | None:
    """Put "No wait, per mile" into the "One point per km" that came just before it."""
    match = _SECOND_THOUGHT.fullmatch(sentence)
    if not match or not is_fragment(new := match["new"]) or quantities(new):
        return None
    if re.match(r"(?i)or ", last.sentence.text):
        return Correction(last, new)
    # The new words start over from a word of the old, which shows how much they replace.
    restart = rf"(?i)\b{re.escape(new.split()[0])} (?:[\w'-]+ )?[\w'-]+(?:, \w+)?(?=\W*$)"
    reworded, count = re.subn(restart, lambda _: new, last.sentence.text)
    if not count:
        # Or they end on the same word: "with gold buttons. No, green buttons."
        ending = (
            rf"(?i)(?:^|(?<=with )|(?<=and )|(?<=the ))[\w'-]+ {re.escape(new.split()[-1])}(?=\W*$)"
        )
        reworded, count = re.subn(ending, lambda _: new, last.sentence.text)
    if count and " " in new:
        reworded = new[0].upper() + reworded[1:] if reworded.startswith(new) else reworded
        return Correction(last, new, reworded)
    # Only a sentence that says one thing is withdrawn whole, and a bare "no" is not enough.
    is_single = not re.search(r",| and ", last.sentence.text)
    is_as_full = len(new.split()) >= len(last.sentence.text.split())
    return Correction(last, new) if match["firm"] and is_single and is_as_full else None


def dropped_thing(sentence: str) -> str:
    """What the sentence gives up, when that is all it does.

    >>> [dropped_thing(s) for s in ("Actually, drop the points.", "Scrap the map!", "Drop the CSV")]
    ['the points', 'the map', '']
    """
    signal = retraction(sentence)
    if not signal and not _GIVES_UP.match(sentence):
        return ""
    thing, instead = dropped(signal.remainder if signal else sentence.rstrip(".!"))
    return thing if not instead or re.match(r"(?i)(?:just|only) ", instead) else ""


def given_up(sentence: str) -> str:
    """What a change of mind does away with, whatever else the sentence says.

    >>> given_up("Actually, I hate passwords, so no accounts, let them in.")
    'accounts'
    """
    if (signal := retraction(sentence)) is None:
        return dropped_thing(sentence)
    refused = _NO_MORE.search(sentence)
    return dropped(signal.remainder)[0] or (refused[1] if refused else "")


def _new_word(remainder: str, latest_first: list[Statement]) -> Correction | None:
    word = re.sub(r"(?i)^(?:by|in|on|as|a) ", "", remainder)
    family = next((words for words in _ALTERNATIVES if re.fullmatch(words, word, re.I)), None)
    for statement in latest_first[:_JUST_SAID] if family else ():
        reworded, count = re.subn(rf"\b(?:{family})\b", word, statement.sentence.text)
        if count == 1:
            return Correction(statement, remainder, reworded)
    return None


def _new_amount(remainder: str, latest_first: list[Statement], firm: bool) -> Correction | None:
    amounts = quantities(remainder)
    if len(amounts) != 1:
        return None
    new = amounts[0]
    subject = remainder[: new.start] + " " + remainder[new.end :]
    names_subject = bool(set(keywords(subject)) - _AROUND_AN_AMOUNT)
    candidates = [
        (statement, old)
        for statement in (latest_first if firm or names_subject else latest_first[:_JUST_SAID])
        for old in reversed(quantities(statement.sentence.text))
        if _comparable(old, new)
    ]
    if names_subject:
        candidates = [pair for pair in candidates if _shared(subject, pair[0]) >= _SAME_SUBJECT]
        if not is_fragment(remainder):
            return Correction(candidates[0][0], remainder) if candidates and firm else None
    if not candidates:
        return None
    # Of two amounts in one sentence, the one of a like size is meant.
    statement = candidates[0][0]
    old = min(
        (amount for said, amount in candidates if said is statement),
        key=lambda amount: abs(_size(amount, statement.sentence.text) - _size(new, remainder)),
    )
    has_unit = new.number_end < new.end or new.kind != "count"
    text = statement.sentence.text
    spliced = remainder[new.start : new.end]
    reworded = text[: old.start] + spliced + text[old.end if has_unit else old.number_end :]
    if old.kind == "money" and not has_unit and not text[old.start].isalnum():
        reworded = text[: old.start + 1] + reworded[old.start :]
    return Correction(statement, remainder, reworded)


def _size(amount: Quantity, text: str) -> float:
    """The order of magnitude of the number as it was written, whatever its unit."""
    written = quantities(text[amount.start : amount.number_end])
    return math.log1p(abs(written[0].value if written else amount.value))


def _comparable(old: Quantity, new: Quantity) -> bool:
    if new.kind == "count":
        return not new.unit or new.unit == old.unit
    return new.kind == old.kind


def _shared(text: str, statement: Statement) -> float:
    ours = set(keywords(text))
    theirs = set(keywords(f"{statement.sentence.text} {statement.asked}"))
    return len(ours & theirs) / len(ours) if ours else 0.0
