"""Whether two sentences plainly disagree, and the words that show it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from withme_tui.core.conflicts.amounts import different_amounts
from withme_tui.core.conflicts.assertions import Assertion, assertions
from withme_tui.core.conflicts.denials import is_denied
from withme_tui.core.conflicts.exclusives import shut_out
from withme_tui.core.conflicts.rivals import rival_names
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.sentence import Sentence

Kind = Literal["amount", "denial", "only", "rival"]

_QUOTED = 60
_DIFFERENT = (
    "One says “{earlier}” and the other “{later}”.",
    "一方は「{earlier}」、もう一方は「{later}」です。",
)
_REASONS: dict[Kind, tuple[str, str]] = {
    "amount": _DIFFERENT,
    "rival": _DIFFERENT,
    "denial": (
        "One rules out what the other asks for.",
        "一方が求めることを、もう一方が否定しています。",
    ),
    "only": (
        "One names “{earlier}” and the other “{later}”, and one of them says “only”.",
        "一方は「{earlier}」、もう一方は「{later}」で、どちらかが限定しています。",
    ),
}


class Disagreement(NamedTuple):
    """Plain evidence, with the words of each sentence that clash."""

    kind: Kind
    earlier: str
    later: str

    def reason(self, language: str = "en") -> str:
        earlier, later = (shorten(words, _QUOTED) for words in (self.earlier, self.later))
        return _REASONS[self.kind][language == "ja"].format(earlier=earlier, later=later)


def disagreement(
    earlier: Sentence, later: Sentence, ruled_out: tuple[bool, bool] = (False, False)
) -> Disagreement | None:
    """None means that there is no plain evidence, not that they agree.

    `ruled_out` marks a sentence that names something unwanted, as under "Out of scope".

    >>> from withme_tui.core.language.sentence import read
    >>> disagreement(read("Uploads are capped at 25 MB."), read("People will upload 2 GB files."))
    Disagreement(kind='amount', earlier='25 MB', later='2 GB')
    """
    found = (
        evidence
        for one in assertions(earlier, ruled_out[0])
        for other in assertions(later, ruled_out[1])
        for evidence in _between(one, other)
    )
    return next(found, None)


def _between(one: Assertion, other: Assertion) -> Iterator[Disagreement]:
    if words := different_amounts(one, other):
        yield Disagreement("amount", *words)
    if is_denied(one, other) or is_denied(other, one):
        yield Disagreement("denial", one.clause.text, other.clause.text)
    if words := shut_out(one.sentence, other):
        yield Disagreement("only", *words)
    if words := shut_out(other.sentence, one):
        yield Disagreement("only", words[1], words[0])
    if words := rival_names(one, other):
        yield Disagreement("rival", *words)
