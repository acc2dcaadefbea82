"""Saying why two statements conflict, in the person's words and language."""

import re
from typing import Literal, NamedTuple

from withme_tui.core.language.words import is_japanese

Kind = Literal[
    "amounts", "limits", "times", "scales", "no limit", "denial", "forbidden", "only", "reserved",
    "opposites", "optional", "doubt",
]  # fmt: skip


class Clash(NamedTuple):
    """The kind of a conflict, and the words on each side that clash."""

    kind: Kind
    quotes: tuple[str, ...] = ()


class _Wording(NamedTuple):
    quoting: str
    plain: str
    japanese: str


_WORDINGS: dict[Kind, _Wording] = {
    "amounts": _Wording(
        "They give different amounts: {} and {}.",
        "They give different amounts.",
        "数量が食い違っています。",
    ),
    "limits": _Wording(
        "They give different limits: {} and {}.",
        "They give different limits.",
        "上限または下限が食い違っています。",
    ),
    "times": _Wording(
        "They give different times: {} and {}.",
        "They give different times.",
        "時刻が食い違っています。",
    ),
    "scales": _Wording(
        'They assume very different scales: "{}" and "{}".',
        "They assume very different scales.",
        "想定している規模が大きく違います。",
    ),
    "no limit": _Wording(
        'One sets a limit of {}; the other says "{}".',
        "One sets a limit; the other has none.",
        "一方には上限があり、もう一方にはありません。",
    ),
    "denial": _Wording(
        'One rules out "{}"; the other calls for it.',
        "One rules out what the other asks for.",
        "一方が否定していることを、もう一方が求めています。",
    ),
    "forbidden": _Wording(
        "One allows what the other forbids.",
        "One allows what the other forbids.",
        "一方が禁じていることを、もう一方が認めています。",
    ),
    "only": _Wording(
        'One says only "{}"; the other adds "{}".',
        "One allows a single option; the other adds another.",
        "一方は対象を限定していますが、もう一方は別のものを加えています。",
    ),
    "reserved": _Wording(
        'One reserves this for "{}"; the other gives it to "{}".',
        "One reserves this for certain people; the other opens it to more.",
        "一方はできる人を限定していますが、もう一方はほかの人にも認めています。",
    ),
    "opposites": _Wording(
        'They ask for opposites: "{}" and "{}".',
        "They ask for opposite things.",
        "正反対のことを求めています。",
    ),
    "optional": _Wording(
        'One makes "{}" optional; the other requires it.',
        "One makes optional what the other requires.",
        "一方では任意ですが、もう一方では必須です。",
    ),
    "doubt": _Wording(
        "These two may not fit together.",
        "These two may not fit together.",
        "この二つは両立しないかもしれません。",
    ),
}


def reason(clash: Clash, earlier: str, later: str) -> str:
    """One sentence, which quotes only words that stand together in a statement.

    >>> reason(Clash("denial", ("gps",)), "No GPS.", "Track the van.")
    'One rules out "GPS"; the other calls for it.'
    >>> reason(Clash("denial", ("store name",)), "Never store a name.", "Names are kept.")
    'One rules out what the other asks for.'
    """
    wording = _WORDINGS[clash.kind]
    quotes = [_as_typed(quote, f"{earlier}\n{later}") for quote in clash.quotes]
    is_quotable = bool(quotes) and all(quotes)
    if is_japanese(later):
        listed = "と".join(f"「{quote}」" for quote in quotes)
        return f"{wording.japanese[:-1]}（{listed}）。" if is_quotable else wording.japanese
    return wording.quoting.format(*quotes) if is_quotable else wording.plain


def _as_typed(quote: str, text: str) -> str:
    phrase = "[ -]?".join(map(re.escape, quote.split()))
    found = re.search(rf"(?<![a-z]){phrase}(?![a-z])", text, re.IGNORECASE)
    return found[0] if found else ""
