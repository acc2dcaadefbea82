"""Whether someone else's wording has just the numbers that the person gave."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from withme_tui.core.interview.denials import roots_of
from withme_tui.core.language.negation import NEGATORS
from withme_tui.core.language.quantities import Quantity
from withme_tui.core.language.sentence import Sentence, Token, read

_BOUND_REACH, _A_FEW = 3, 10
_BOUNDS = ("under", "over", "within", "below", "above")


class _Amount(NamedTuple):
    quantity: Quantity
    sentence: Sentence

    @property
    def text(self) -> str:
        return self.sentence.text[self.quantity.start : self.quantity.end]

    @property
    def figure(self) -> str:
        return self.sentence.text[self.quantity.start : self.quantity.number_end].lower()

    @property
    def lead(self) -> list[str]:
        """The words before it, the nearest first."""
        before = (token.word for token in self.sentence.tokens if token.end <= self.quantity.start)
        return list(before)[::-1][:_BOUND_REACH]

    @property
    def measure(self) -> tuple[str, ...]:
        """The keywords of its unit and its period."""
        return read(self.sentence.text[self.quantity.number_end : self.quantity.end]).keywords


def added_numbers(
    wording: Sentence, said: Sequence[Sentence], asked: Collection[str]
) -> Iterator[str]:
    """`asked` holds the question's keywords: "500" to "how much a month?" is 500 a month."""
    known = roots_of({*asked, *(word for sentence in said for word in sentence.keywords)})
    for worded in _telling(wording, said):
        if worded.quantity.vague and worded.quantity.value < _A_FEW:
            continue
        may_complete = roots_of(worded.measure[-1:]) <= known
        if not any(_is_same(one, worded, may_complete) for one in _rivals(worded, said)):
            yield worded.text
    yield from _other_digits(wording, said)


def lost_numbers(
    sentence: Sentence, wordings: Sequence[Sentence], spared: Sequence[Token]
) -> Iterator[str]:
    for said in _telling(sentence, wordings):
        is_spared = any(said.quantity.start <= t.start < said.quantity.end for t in spared)
        if not (is_spared or any(_is_same(said, one, True) for one in _rivals(said, wordings))):
            yield said.text
    yield from _other_digits(sentence, wordings, spared)


def _telling(sentence: Sentence, others: Sequence[Sentence]) -> Iterator[_Amount]:
    """The amounts that the others have to match."""
    # The same figure may be read as a count in one sentence and as a version in another.
    outside = {
        part
        for other in others
        for token in other.tokens
        if not any(amount.start <= token.start < amount.end for amount in other.quantities)
        for part in (*token.text.split("/"), token.stem)
    }
    is_vague_too = any(amount.vague for other in others for amount in other.quantities)
    for quantity in sentence.quantities:
        amount = _Amount(quantity, sentence)
        is_pronoun = quantity.kind == "count" and quantity.value == 1 and "1" not in amount.text
        is_article = amount.figure in ("a", "an") and outside.issuperset(amount.measure)
        is_named = quantity.bound == "exactly" and (is_article or amount.text in outside)
        if not (is_pronoun or is_named or (quantity.vague and is_vague_too)):
            yield amount


def _rivals(amount: _Amount, others: Sequence[Sentence]) -> list[_Amount]:
    """Those that it could be. The numbers of "5 admins and 50 guests" must not change places."""
    theirs = [_Amount(quantity, other) for other in others for quantity in other.quantities]
    unit = amount.quantity.unit
    if not unit or all(other.quantity.unit != unit for other in theirs):
        return theirs
    return [o for o in theirs if o.quantity.kind != "count" or o.quantity.unit in ("", unit)]


def _is_same(said: _Amount, worded: _Amount, may_complete: bool) -> bool:
    """People leave off a unit or a period that is plain from what was said around it."""
    old, new = said.quantity, worded.quantity
    is_equal = (old.value, old.kind) == (new.value, new.kind) and old.per in (new.per, 0)
    is_equal &= old.kind != "money" or old.unit == new.unit
    has_no_unit = old.kind in ("count", "rate") and not old.unit and old.per in (new.per, 0)
    is_completed = is_equal or (has_no_unit and said.figure == worded.figure)
    # "In 3 days" is a limit, and a bare "2 seconds" takes its bound from the question.
    is_bare = old.bound == "exactly" and (said.sentence.is_fragment or new.bound == "at most")
    return ((is_equal and old.per == new.per) or (may_complete and is_completed)) and (
        old.bound == new.bound
        or is_bare
        or {old.bound, new.bound} == {"exactly", "about"}
        or _keeps_its_bound(said, worded)
    )


def _keeps_its_bound(said: _Amount, worded: _Amount) -> bool:
    """A "no" far off turns a bound round, and a word in between hides it. The word still stands."""
    reach = _BOUND_REACH if worded.quantity.bound == "exactly" else 1
    is_denied = any(word in NEGATORS for word in (*said.lead, *worded.lead))
    return not is_denied and any(w in _BOUNDS and w in worded.lead[:reach] for w in said.lead[:1])


def _other_digits(
    sentence: Sentence, others: Sequence[Sentence], spared: Sequence[Token] = ()
) -> Iterator[str]:
    """Versions, dates and the lower end of a range are no amount's own number."""
    words = {part for other in others for word in other.words for part in word.split("/")}
    for token in sentence.tokens:
        is_amount = any(
            q.start < token.end and token.start < q.number_end <= token.end
            for q in sentence.quantities
        )
        is_kept = token in spared or words.issuperset(token.word.split("/"))
        if any(map(str.isdigit, token.word)) and not (is_amount or is_kept):
            yield token.text
