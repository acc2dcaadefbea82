"""Finding amounts in text, in digits or words, with their units and bounds."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from withme_tui.core.language.clean import fold
from withme_tui.core.language.inflect import singular
from withme_tui.core.language.scripts import is_western
from withme_tui.core.language.stems import STOP_WORDS
from withme_tui.core.language.tokens import Token

Kind = Literal[
    "time", "size", "money", "percent", "length", "weight", "temperature", "rate", "clock", "count"
]
Bound = Literal["at most", "at least", "about", "exactly"]

MINUTE, HOUR, DAY = 60, 3600, 86400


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


def _table(*rows: tuple[float, str]) -> dict[str, float]:
    return {name: value for value, names in rows for name in names.split()}


_NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy
    eighty ninety""".split()
_SMALL = _table(
    *zip([*range(20), *range(20, 100, 10)], _NUMBER_WORDS, strict=True),
    *enumerate("〇 一 二 三 四 五 六 七 八 九".split()),
    (1, "single once"),
    (2, "couple twice 两"),
    (0.5, "half 半"),
)
_FRACTIONS = {"half ": 0.5, "a quarter of ": 0.25, "three quarters of ": 0.75, "a tenth of ": 0.1}
_VAGUE = _table((3, "few 数 几"), (5, "several handful"))
_SCALES = _table(
    (10, "ten 十"),
    (12, "dozen"),
    (1e2, "hundred 百"),
    (1e3, "thousand k 千"),
    (1e4, "万"),
    (1e6, "million m"),
    (1e8, "億 亿"),
    (1e9, "billion bn"),
)
_PERIODS = _table(
    (0.001, "ms millisecond milliseconds ミリ秒 毫秒"),
    (1, "s sec secs second seconds 秒間 秒"),
    (MINUTE, "min mins minute minutes 分間 分钟 分"),
    (HOUR, "h hr hrs hour hours 時間 小时"),
    (DAY, "day days night nights 営業日 日間 日 天"),
    (7 * DAY, "week weeks wk wks 週間 週 周"),
    (14 * DAY, "fortnight"),
    (30 * DAY, "mo month months か月 ヶ月 カ月 ヵ月 个月"),
    (365 * DAY, "yr yrs year years 年間 年"),
    (3650 * DAY, "decade decades"),
)
_UNITS: dict[Kind, dict[str, float]] = {
    "time": _PERIODS,
    "size": _table(
        (1, "byte bytes バイト"),
        (1e3, "kb kib kilobyte kilobytes"),
        (1e6, "mb mib meg megs megabyte megabytes メガ"),
        (1e9, "gb gib gig gigs gigabyte gigabytes ギガ"),
        (1e12, "tb tib terabyte terabytes テラ"),
        (1e15, "pb petabyte petabytes"),
    ),
    "money": _table(
        (1, "$ £ € ¥ dollar dollars bucks usd pound pounds quid gbp euro euros eur yen rupees"),
        (1, "円 元 ドル"),
        (0.01, "cent cents pence p"),
        (1e3, "grand"),
    ),
    "percent": _table((1, "% percent パーセント"), (10, "割")),
    "length": _table(
        (0.001, "mm millimetre millimetres millimeter millimeters"),
        (0.01, "cm centimetre centimetres centimeter centimeters"),
        (0.0254, "inch inches"),
        (0.3048, "ft foot feet"),
        (1, "m metre metres meter meters メートル"),
        (1e3, "km kilometre kilometres kilometer kilometers 公里"),
        (1609.344, "mile miles"),
    ),
    "weight": _table(
        (1, "gram grams"),
        (453.6, "lb lbs"),
        (1e3, "kg kilo kilos kilogram kilograms"),
        (1e6, "ton tons tonne tonnes"),
    ),
    "temperature": _table((1, "°c °f ° degree degrees 度")),
}
# What a comparison means once it is denied: "never more than" is "at most".
_DENIED_BOUNDS: dict[Bound, str] = {
    "at most": "(?:more|longer|later|bigger|larger|higher) than|over|above|exceeds?|beyond",
    "at least": "(?:less|fewer|shorter) than|under|below",
}
# The words that set each bound: those before the amount, and those after it.
_BOUNDS: dict[Bound, tuple[str, str]] = {
    "at most": (
        rf"not? (?:{_DENIED_BOUNDS['at most']})|at most|up to|within|under|below|inside"
        r"|(?:less|fewer|smaller|shorter|faster) than|max(?:imum)?\.?(?: of| is)?|<=?|≤"
        r"|(?:cap|capped|limit|limited|tops? out|cut off)(?: at| to| of| is)?"
        r"|最大|最多|上限は?|不超过",
        r",? ?(?:or (?:less|fewer|under)|at (?:the )?most|max(?:imum)?|tops)\b"
        r"|,? no (?:more|longer)\W*$|以内|以下|まで|未満",
    ),
    "at least": (
        rf"not? (?:{_DENIED_BOUNDS['at least']})|at least"
        r"|over|above|(?:more|longer|bigger|larger|greater|older) than|min(?:imum)?(?: of| is)?"
        r"|exceed(?:s|ing)?|upwards of|>=?|≥|最低|最小|少なくとも|至少",
        r"\+|,? ?(?:or (?:more|over|longer|older)|at least|minimum|and (?:up|over))\b|以上|超",
    ),
    "about": (
        r"about|around|roughly|approx(?:imately|\.)?|nearly|almost|maybe|~|約|およそ|大约",
        r" or so\b|-?ish\b|くらい|ぐらい|程度|ほど|前後|左右",
    ),
}
_BOUND_REACH = 48
_FILLER = r":?\s*(?:(?:about|around|roughly|every|just) )?$"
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

# A number straight after one of these says which one, as in "room 4".
_NUMBERED = frozenset(
    """room bus drawer floor gate lane aisle shelf bay desk locker platform route zone ward court
    pitch hall studio building cabin plot tier chapter section terminal till station tram""".split()
)
# After these it often counts ("type 3 letters", "team 5 people"), so what follows decides.
_SOMETIMES_NUMBERED = frozenset(
    """type table line form stage class group box batch train team unit machine van site warehouse
    option item category year grade""".split()
)
_AUXILIARIES = frozenset("has is was can must will should".split())
_AFTER_A_NAME = _AUXILIARIES | set("holds seats leaves opens closes takes costs runs goes".split())
_HEDGES = frozenset("max maximum min minimum maybe perhaps say roughly exactly probably".split())
_APPROVALS = tuple(f" is {word}" for word in "fine enough ok plenty too the".split())
_AMOUNT_WORDS = """dozen hundred thousand million billion ten few couple several handful single
    once twice noon midday midnight""".split()
# Most sentences have no amount, and this spares them the full pattern, which is slow to compile.
_HAS_AN_AMOUNT = re.compile(
    rf"\d|\b(?:{'|'.join(_NUMBER_WORDS + _AMOUNT_WORDS)})s?\b"
    rf"|\ban? (?:full |whole )?(?:{'|'.join(_PERIODS)}|\w{{4}}byte|kilo\w*|\w{{5}}met\w+)\b"
)
_AFTER_A_WORD = (
    r"\b(?P<sort>[a-z]+) #?(?P<number>\d{1,5})\b(?![.,:]\d|[-%+°])(?= (?P<next>[a-z]+)|)"
)


def amounts_in(text: str, tokens: Sequence[Token]) -> tuple[Quantity, ...]:
    """Every amount in a sentence, in order. Rules get them as `Sentence.quantities`."""
    folded = fold(text)
    if is_western(folded) and not _HAS_AN_AMOUNT.search(folded):
        return ()
    starts = [token.start for token in tokens]
    found = (
        _quantity(match, text, folded, tokens[bisect_right(starts, match.start()) - 1].negated)
        for match in _pattern().finditer(folded)
    )
    names = {name.start for name in _numbered(text)}
    return tuple(q for q in found if q and not (q.kind == "count" and q.start in names))


def quantities(text: str) -> list[Quantity]:
    import importlib

    return list(importlib.import_module("withme_tui.core.language.sentence").read(text).quantities)


def name_different_things(one: str, other: str) -> bool:
    """Whether two texts pick out different things of one sort by number.

    >>> name_different_things("Room 1 has 10 seats", "Room 2 has 20 seats")
    True
    >>> name_different_things("Room 1 has 10 seats", "Room 1 has 20 seats")
    False
    """
    ours, theirs = ({(n.sort, n.number) for n in _numbered(text)} for text in (one, other))
    return not {sort for sort, _ in ours - theirs}.isdisjoint(sort for sort, _ in theirs - ours)


class _Numbered(NamedTuple):
    sort: str
    number: str
    start: int


@lru_cache(maxsize=2048)
def _numbered(text: str) -> tuple[_Numbered, ...]:
    folded = fold(text)
    found = [
        _Numbered(match["sort"], match["number"], match.start("number"))
        for match in re.finditer(_AFTER_A_WORD, folded)
        if _says_which(match, folded)
    ]
    counted = re.finditer(r"(?<!\d)(\d{1,5})(号[室車機館線]?|番線?)", folded)
    return (*found, *(_Numbered(match[2], match[1], match.start()) for match in counted))


def _says_which(match: re.Match[str], folded: str) -> bool:
    """Whether the number after a word names one thing of that sort, and counts nothing."""
    sort, following = match["sort"], match["next"] or ""
    before = folded[max(0, match.start() - _BOUND_REACH) : match.start()]
    is_unit = any(following in table for table in (*_UNITS.values(), _SCALES, ("am", "pm")))
    if is_unit or before.endswith(("each ", "every ", "per ", "a ", "an ")):
        return False
    counts_nothing = not following or following in STOP_WORDS or following in _AFTER_A_NAME
    if sort in _NUMBERED:
        # In "give the team 5 licences" the number counts, and in "bus 12 departs" it does not.
        return counts_nothing or not before.endswith(("the ", "our ", "my "))
    if sort in _SOMETIMES_NUMBERED:
        return counts_nothing and bool(following or before)
    if folded.startswith(_APPROVALS, match.end()):
        return False
    # Any word will do at the head of a statement, as in "Kiln 2 is electric".
    is_noun = sort not in STOP_WORDS and sort not in _HEDGES and not sort.endswith("ly")
    return is_noun and not before and following in _AUXILIARIES


def _any_of(names: Iterable[str]) -> str:
    return "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))


@cache
def _number_pattern(units: str) -> str:
    small = rf"(?:{_any_of(_NUMBER_WORDS)})\b"
    scale = r"(?:dozen|hundred|thousand|million|billion)"
    period = _any_of(_PERIODS)
    plain = r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,3}(?: 000){1,3}|\d{1,15})(?:\.\d{1,9})?(?!\.?\d)"
    multiplier = (
        rf"k\b|bn\b|m(?= [a-z]+s\b)|(?: {scale}\b){{1,2}}|[千万億亿]{{1,2}}(?:\d{{1,4}}千?)?"
    )
    first_word = rf"{small}|a(?= {scale}\b)|(?:a )?(?:few|couple(?: of)?(?= )|several)\b"
    next_word = rf"[ -]{scale}\b(?: and(?= {small}))?|(?:(?<=ty)|(?<=red)|(?<=and))[ -]{small}"
    fraction = _any_of(_FRACTIONS)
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
    units = _any_of(name for table in _UNITS.values() for name in table)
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
    per = rf"(?: (?:an?|per|each|every) | ?/ ?)(?P<per>{_any_of(_PERIODS)})\b"
    number = _number_pattern(f"{units}|{_COUNTERS}")
    not_inside_a_name = r"(?<![a-z\d_/#])(?<![a-z\d][.-])"
    return re.compile(rf"{not_inside_a_name}(?:{clock}|{number}(?:{counted})(?:{per})?)")


def _quantity(match: re.Match[str], text: str, folded: str, negated: bool) -> Quantity | None:
    start, end = match.span()
    before = folded[max(0, start - _BOUND_REACH) : start]
    bound = _bound(before, folded[end : end + _BOUND_REACH], negated)
    if match["clock"]:
        unit = text[match.end("clock") : end].strip()
        return Quantity(start, end, match.end("clock"), _clock(match, before), "clock", unit, bound)
    value, vague = _number(match["high"])
    value += _SMALL["half"] if match["half"] else 0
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
    per = _PERIODS[match["per"]] if match["per"] else 0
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
    for kind, table in _UNITS.items():
        if name in table:
            return kind, table[name], text[match.start("unit") : match.end("unit")]
    return "count", 1.0, match["counter"] or singular((match["noun"] or "").rpartition(" ")[2])


def _number(typed: str) -> tuple[float, bool]:
    """The value of a number in digits or words, and whether it is only a rough one.

    >>> _number("two hundred and fifty"), _number("tens of thousands"), _number("1万5千")
    ((250.0, False), (30000.0, True), (15000.0, False))
    """
    for words, share in _FRACTIONS.items():
        if typed.startswith(words):
            return share * _number(typed.removeprefix(words))[0], False
    total = group = pending = 0.0
    vague = False
    for part in re.findall(r"[\d.]+|[a-z]+|\w", re.sub(r",| (?=000)", "", typed)):
        if part.endswith("s"):
            part, vague, pending = part[:-1], True, pending or (0 if group else _VAGUE["few"])
        elif part in _SMALL or part in _VAGUE or part[0].isdigit():
            pending += _SMALL[part] if part in _SMALL else _VAGUE.get(part) or float(part)
            vague = vague or part in _VAGUE
            continue
        scale = _SCALES.get(part, 0)
        if scale > _SCALES["thousand"] or (scale == _SCALES["thousand"] and part.isascii()):
            total, group, pending = total + (group + pending or 1) * scale, 0, 0
        elif scale:
            group, pending = group + (pending or 1) * scale, 0
    return (1.0 if typed in ("a", "an") else total + group + pending), vague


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


def _bound(before: str, after: str, negated: bool) -> Bound:
    """The bound whose words start earliest, so that "no more than" beats "more than"."""
    for bound, comparison in _DENIED_BOUNDS.items() if negated else ():
        if re.search(rf"\b(?:{comparison}){_FILLER}", before):
            return bound
    leading = [
        (found.start(), bound)
        for bound, (lead, _) in _bound_patterns().items()
        if (found := lead.search(before))
    ]
    if leading and min(leading)[1] != "about":
        return min(leading)[1]
    for bound, (_, trail) in _bound_patterns().items():
        if trail.match(after):
            return bound
    return "about" if leading else "exactly"


@cache
def _bound_patterns() -> dict[Bound, tuple[re.Pattern[str], re.Pattern[str]]]:
    return {
        bound: (re.compile(rf"(?<![a-z])(?:{lead}){_FILLER}"), re.compile(trail))
        for bound, (lead, trail) in _BOUNDS.items()
    }
