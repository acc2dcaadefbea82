"""Finding amounts in text, in digits or words, with their units and bounds."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from withme_tui.core.language.bounds import Bound, bound_of
from withme_tui.core.language.clean import fold
from withme_tui.core.language.inflect import singular
from withme_tui.core.language.labels import is_label
from withme_tui.core.language.scripts import is_western
from withme_tui.core.language.stems import STOP_WORDS
from withme_tui.core.language.tokens import Token
from withme_tui.core.language.units import (
    FRACTIONS,
    HOUR,
    MINUTE,
    NUMBER_WORDS,
    PERIODS,
    SMALL,
    UNITS,
    Kind,
    number_value,
)


class Quantity(NamedTuple):
    """An amount at `text[start:end]`, whose number ends at `number_end`.

    `value` is in seconds, bytes, metres, grams, or seconds after midnight for a clock time. A rate
    is so many each second, and its `unit` is what is counted. Money and sizes keep their kind and
    carry their period in `per`. A range gives its upper end, with the bound "at most".
    """

    start: int
    end: int
    number_end: int
    value: float
    kind: Kind
    unit: str
    bound: Bound = "exactly"
    per: float = 0
    """The period in seconds, as in "$5 a month"; 0 when there is none."""
    vague: bool = False
    """Only an order of magnitude was given, as in "a few hundred"."""


_BOUND_REACH = 48
_NOT_COUNTED = STOP_WORDS | {"per", "max", "tops", "plus", "within", "without", "instead", "older"}
_COUNTERS = "人|名|件|個|个|台|回|次|枚|冊|文字|桁|社|店舗|席|部屋|ユーザー?|ページ|歳|通|点"
# Counted in "a six-digit code", unlike the second half of "one-way" and "two-factor".
_HYPHENATED = "character|digit|letter|word|page|question|person|seat|bed|room|player|user|item|node"
_BEFORE_A_PRONOUN = tuple(
    f"{word} " for word in "no,which,this,that,first,last,each,the only,is the,new,share".split(",")
)
_NAMED_BY_NUMBER = re.compile(
    r"\b(?:windows|ios|android|python|java|node|version|iso|wcag|tls|oauth|port|phase|step|soc"
    r"|office|postgres|ubuntu|explorer|level)\s$"
)

_AMOUNT_WORDS = """dozen hundred thousand million billion ten few couple several handful single
    once twice noon midday midnight""".split()
# Most sentences have no amount, and this spares them the full pattern, which is slow to compile.
_HAS_AN_AMOUNT = re.compile(
    rf"\d|\b(?:{'|'.join(NUMBER_WORDS + _AMOUNT_WORDS)})s?\b"
    rf"|\ban? (?:full |whole )?(?:{'|'.join(PERIODS)}|\w{{4}}byte|kilo\w*|\w{{5}}met\w+)\b"
)


def amounts_in(text: str, tokens: Sequence[Token]) -> tuple[Quantity, ...]:
    """Every amount in a sentence, in order. Rules get them as `Sentence.quantities`."""
    folded = fold(text)
    if is_western(folded) and not _HAS_AN_AMOUNT.search(folded):
        return ()
    starts = [token.start for token in tokens]
    found: list[Quantity] = []
    for match in _pattern().finditer(folded):
        place = bisect_right(starts, match.start()) - 1
        amount = _quantity(match, text, folded, tokens[place].negated)
        is_bare = amount and amount.kind == "count" and match["number"] == tokens[place].word
        if amount and not (is_bare and is_label(tokens, place)):
            found.append(amount)
    return tuple(found)


def _any_of(names: Iterable[str]) -> str:
    return "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))


@cache
def _number_pattern(units: str) -> str:
    small = rf"(?:{_any_of(NUMBER_WORDS)})\b"
    scale = r"(?:dozen|hundred|thousand|million|billion)"
    period = _any_of(PERIODS)
    plain = r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,3}(?: 000){1,3}|\d{1,15})(?:\.\d{1,9})?(?!\.?\d)"
    multiplier = (
        rf"k\b|bn\b|m(?= [a-z]+s\b)|(?: {scale}\b){{1,2}}|[千万億亿]{{1,2}}(?:\d{{1,4}}千?)?"
    )
    first_word = rf"{small}|a(?= {scale}\b)|(?:a )?(?:few|couple(?: of)?(?= )|several)\b"
    next_word = rf"[ -]{scale}\b(?: and(?= {small}))?|(?:(?<=ty)|(?<=red)|(?<=and))[ -]{small}"
    fraction = _any_of(FRACTIONS)
    # "A week view" and "a day pass" are things.
    whole_unit = (
        rf"(?:full |whole )?(?:{period}|[a-z]{{4}}byte|kilo(?:gram)?|(?:milli|centi)met(?:re|er))"
        r"(?! (?:view|pass|ticket|shift|rate|trip)\b)"
    )
    forms = (
        rf"{plain}(?:{multiplier})?",
        rf"(?:{fraction})a {scale}\b",
        rf"(?:{fraction})?an?(?= {whole_unit}\b)",
        rf"(?:(?:tens|{scale}s) of )?{scale}s\b",
        rf"(?:{first_word})(?:{next_word}){{0,6}}(?: and a half)?",
        rf"{scale}\b|a handful\b|a single(?= )",
        rf"(?:once|twice)(?= (?:an?|per|every) (?:{period})\b)",
        rf"(?!十分[になだで])(?:[数几]?[一二两三四五六七八九十百千万億亿]{{1,12}}|[数几半])(?={units})",
    )
    range_start = rf"(?P<low>{plain} ?[-–〜~] ?|(?:{plain}|{small}) (?:to|or) )[$£€¥]?"
    return rf"(?P<currency>[$£€¥])?(?P<number>(?:{range_start})?(?P<high>{'|'.join(forms)}))"


@cache
def _pattern() -> re.Pattern[str]:
    units = _any_of(name for table in UNITS.values() for name in table)
    clock = (
        r"(?P<clock>(?P<hour>[012]?\d)"
        r"(?:[:.](?P<minute>[0-5]\d))?(?:(?= ?[ap]\.?m\b| o'clock|時(?!間))|(?<=:\d\d)(?!\d))"
        r"|(?:noon|midday|midnight)\b)(?P<half_day> ?[ap](?:m\b|\.m\.?)| o'clock|時半?)?"
    )
    unit = (
        rf"(?:\+| of)?[ -]?(?:(?:full|whole|working|business) )?(?P<unit>{units}|per cent)(?![a-z])"
    )
    countable = rf"(?!(?:{_any_of(_NOT_COUNTED)})\b)"
    # In "raw files" the plural is what is counted; in "users upload" the first word is.
    plural = rf"(?<![^su]s)(?<!people)(?<!staff) {countable}(?:[a-z]{{2,}}[^\Wsu]s|people)\b"
    size = "(?:(?:small|little|tiny|big|large) )?"
    link = r"(?:\+|(?:(?<=s)|(?<=ful)) of| of (?:our|my|their)| or so)?"
    noun = rf"{link} (?P<noun>{size}{countable}[a-z][a-zà-ÿ-]+(?:{plural})?)"
    uncounted = r"(?![a-z\d/代]|-[a-z\d])"
    no_unit = rf"(?(currency)(?![a-z\d])|{uncounted}(?:{noun})?)"
    counter = rf"-?(?P<counter>{_COUNTERS}|(?<=-)(?:{_HYPHENATED})\b)"
    counted = rf"{unit}(?P<half> and a half\b)?|{counter}|{no_unit}"
    per = rf"(?: (?:an?|per|(?:for )?(?:each|every)) | ?/ ?)(?P<per>{_any_of(PERIODS)})\b"
    number = _number_pattern(f"{units}|{_COUNTERS}")
    not_inside_a_name = r"(?<![a-z\d_/#])(?<![a-z\d][.-])"
    return re.compile(rf"{not_inside_a_name}(?:{clock}|{number}(?:{counted})(?:{per})?)")


def _quantity(match: re.Match[str], text: str, folded: str, negated: bool) -> Quantity | None:
    start, end = match.span()
    before = folded[max(0, start - _BOUND_REACH) : start]
    bound = bound_of(before, folded[end : end + _BOUND_REACH], negated)
    if match["clock"]:
        unit = text[match.end("clock") : end].strip()
        return Quantity(start, end, match.end("clock"), _clock(match, before), "clock", unit, bound)
    value, vague = number_value(match["high"])
    value += SMALL["half"] if match["half"] else 0
    kind, factor, unit = _unit(match, text)
    if kind == "count" and _is_a_name(match, before):
        return None
    if match["high"] == "a" and match["unit"] == "second" and folded[end : end + 1] == " ":
        following = folded[end : end + _BOUND_REACH].split()[:1]
        if following and following[0] not in STOP_WORDS:
            return None
    if match["low"]:
        bound = "at most"
    elif "+" in match[0]:
        bound = "at least"
    elif (vague or " or so" in match[0]) and bound == "exactly":
        bound = "about"
    per = PERIODS[match["per"]] if match["per"] else 0
    if per and kind == "count":
        kind, factor = "rate", 1 / per
    number_end = match.end("number")
    return Quantity(start, end, number_end, value * factor, kind, unit, bound, per, vague)


def _is_a_name(match: re.Match[str], before: str) -> bool:
    """Whether a number is a label ("Windows 11") or a pronoun ("the new one")."""
    is_bare = not match["noun"] and not match["per"] and bool(before)
    is_idiom = match["noun"] == "way" or before.endswith(_BEFORE_A_PRONOUN)
    pronoun = match["number"] in ("one", "a single") and is_idiom
    pronoun = pronoun or (match["number"] == "one" and is_bare)
    return pronoun or bool(_NAMED_BY_NUMBER.search(before))


def _unit(match: re.Match[str], text: str) -> tuple[Kind, float, str]:
    if match["currency"]:
        return "money", 1e6 if match["unit"] == "m" else 1.0, match["currency"]
    name = (match["unit"] or "").replace(" ", "")
    for kind, table in UNITS.items():
        if name in table:
            return kind, table[name], text[match.start("unit") : match.end("unit")]
    return "count", 1.0, match["counter"] or singular((match["noun"] or "").rpartition(" ")[2])


def _clock(match: re.Match[str], before: str) -> float:
    if not match["hour"]:
        return 0.0 if match["clock"] == "midnight" else 12.0 * HOUR
    hour, half_day = int(match["hour"]), match["half_day"] or ""
    minutes = 30 if "半" in half_day else int(match["minute"] or 0)
    if "p" in half_day or before.endswith(("午後", "夜")):
        hour = hour % 12 + 12
    elif "a" in half_day:
        hour %= 12
    return float(hour * HOUR + minutes * MINUTE)
