"""Amounts in a form that can be compared, including those with no number, such as "nightly"."""

import re
from typing import NamedTuple

from withme_tui.core.language.inflect import singular
from withme_tui.core.language.quantities import DAY, HOUR, MINUTE, Bound, Quantity, quantities
from withme_tui.core.language.words import STOP_WORDS

_PERIODS = {
    word: seconds
    for seconds, line in {
        1: "second 毎秒",
        MINUTE: "minute 毎分",
        HOUR: "hour hourly 毎時",
        DAY: "day daily night nightly morning evening 毎日 毎晩 毎朝 每天",
        7 * DAY: "week weekly monday tuesday wednesday thursday friday saturday sunday 毎週 每周",
        14 * DAY: "fortnight fortnightly",
        30 * DAY: "month monthly 毎月 每月",
        91 * DAY: "quarter quarterly",
        365 * DAY: "year yearly annually annual 毎年 每年",
    }.items()
    for word in line.split()
}
_WORDLESS = (
    r"(?i)\b(?:every|each) (?:single )?(?P<noun>second|minute|hour|[a-z]{0,6}day|night"
    r"|morning|evening|week|fortnight|month|quarter|year)\b(?!')"
    r"|(?P<adverb>\b(?:(?:hour|dai|night|week|fortnight|month|quarter|year|annual)ly"
    r"|annual)\b(?! (?:fee|subscription))|[毎每][秒分時日晩朝週月年天周])"
    r"|(?P<alone>\b(?:(?:just|only) (?:for |by )?(?:me|myself)"
    r"|(?:for )?(?:me|myself) (?:only|alone)"
    r"|i(?:['’]m| am|['’]ll be| will be) the (?:only|sole) (?:user|one|person)|only i will"
    r"|(?:my own|my|purely|for) personal use|for my own use"
    r"|single[- ]user|(?:nobody|no one) but me)\b"
    r"|\ba personal (?:script|tool|project|app)\b"
    r"|(?:自分|私)(?:だけ|一人|専用))"
    r"|(?P<pair>\b(?:(?:only|just) (?:for )?|for )(?:my \w+ and (?:i|me)|me and my \w+)\b)"
    r"|(?P<few>\b(?:only|just) (?:for )?(?:my|our) (?:own )?"
    r"(?:family|household|friends|team|office|shop|club|class|school|clinic|company|department)\b)"
    r"|(?P<many>\b(?:every|all(?: of)?(?: the)?) \w+(?: \w+)? (?:in|across) the"
    r" (?:whole )?(?:country|world|nation|state|region|county|city)\b"
    r"|(?:whole|entire) (?:country|population|nation)\b)"
    r"|\b(?P<bytes>(?:giga|tera|peta)bytes)\b"
    r"|\b(?:the )?(?P<us>\w+) of us\b"
    r"|\b(?:family|team|household|group|office|staff|club|company)"
    r" of (?P<group>\w+)\b(?![,.]?\d| \w+s\b)"
)
# "At least once an hour" is a gap of at most an hour.
_INVERSE: dict[Bound, Bound] = {"at least": "at most", "at most": "at least"}
_HEAD_COUNT_LABELS = ("how many at once:", "users:", "number of users:")
# How far apart two amounts may be and still be the same: four weeks is a month, 1024 MB is 1 GB.
_ROUNDING = {"time": 1.08, "period": 1.08, "size": 1.05, "length": 1.02, "weight": 1.02}
_A_FEW, _A_CROWD = 5, 10_000
_ALL = 100
COUNTED = ("count", "rate")
LIMITS = frozenset({"at most", "at least"})
_ABOUT = 1.6
_VAGUE = 5.0
# Seconds against months: nobody is that unsure, so the two must time different things.
_UNRELATED_TIMES = 5000


class Measure(NamedTuple):
    """An amount. Beyond a quantity's kinds, a "period" is how often something happens."""

    start: int
    end: int
    typed: str
    value: float
    kind: str
    unit: str = ""
    bound: Bound = "exactly"
    per: float = 0
    vague: bool = False


def measures(text: str) -> list[Measure]:
    """Every amount in a text, in order.

    >>> [(m.kind, m.value) for m in measures("nightly, every 24 hours, or twice a day")]
    [('period', 86400), ('period', 86400.0), ('period', 43200.0)]
    """
    found = [_measure(quantity, text) for quantity in quantities(text)]
    for match in re.finditer(_WORDLESS, text):
        if measure := _wordless(match):
            covers = range(measure.start, measure.end)
            if not any(m.start <= measure.start < m.end and m.unit for m in found):
                found = [m for m in found if m.start not in covers] + [measure]
    return _with_rates(sorted(found), text)


def disagree(one: Measure, other: Measure) -> bool:
    """Whether two amounts of one thing cannot both be what the person wants.

    >>> limit, inside, outside = measures("under 3 seconds, 1 second, 2 minutes")
    >>> disagree(limit, inside), disagree(limit, outside)
    (False, True)
    """
    low, high = sorted((one, other), key=lambda measure: measure.value)
    slack = _ROUNDING.get(low.kind, 1.0)
    if "about" in (low.bound, high.bound):
        slack = _ABOUT
    if low.vague or high.vague:
        slack = _VAGUE
    if high.value <= low.value * slack:
        return False
    # "At least 99% arrive" and "at most 1% are lost".
    if low.kind == "percent" and low.value + high.value == _ALL and low.bound != high.bound:
        return False
    if low.kind == "time" and high.value > low.value * _UNRELATED_TIMES:
        return False
    # Two different limits are worth asking about, though the stricter one would satisfy both.
    return low.bound == high.bound or (low.bound != "at least" and high.bound != "at most")


def as_period(rate: Measure) -> Measure:
    """A rate as the gap between one time and the next.

    >>> as_period(measures("4 readings an hour")[0]).value
    900.0
    """
    bound = _INVERSE.get(rate.bound, rate.bound)
    return rate._replace(kind="period", value=1 / rate.value, unit="", per=0, bound=bound)


def _measure(quantity: Quantity, text: str) -> Measure:
    start, end, _, value, kind, unit, bound, per, vague = quantity
    measure = Measure(start, end, text[start:end], value, kind, unit, bound, per, vague)
    inverse = _INVERSE.get(bound, bound)
    is_how_often = unit in ("time", "回") or measure.typed.lower().startswith(("once", "twice"))
    if kind == "rate" and value and is_how_often:
        return as_period(measure)
    if kind == "count" and not unit and text.lower().startswith(_HEAD_COUNT_LABELS):
        return measure._replace(unit="user")
    every = text[max(0, start - len("every ")) : start].lower() == "every "
    if kind == "time" and (every or text.startswith(("ごと", "おき", "毎", "間隔"), end)):
        return measure._replace(
            kind="period", typed="every " * every + measure.typed, bound=inverse
        )
    return measure


def _with_rates(found: list[Measure], text: str) -> list[Measure]:
    """Read "500 tickets daily" and "one status check an hour" as one amount each."""
    joined: list[Measure] = []
    for measure in found:
        last = joined[-1] if joined else None
        if last and last.kind == "count" and _gives_its_period(last, measure, text):
            rate = last.value / (measure.value or 1)
            typed = text[last.start : measure.end]
            # In "one support ticket a week" the last noun is what is counted.
            nouns = text[last.end : measure.start].lower().split()
            unit = singular(nouns[-1]) if nouns and "of" not in nouns else last.unit
            joined[-1] = last._replace(
                end=measure.end, typed=typed, value=rate, kind="rate", unit=unit, per=measure.value
            )
        else:
            joined.append(measure)
    return joined


def _gives_its_period(count: Measure, following: Measure, text: str) -> bool:
    between = text[count.end : following.start]
    if following.kind == "time" and re.fullmatch(r"an? \w+", following.typed):
        nouns = re.fullmatch(r" (?:of )?((?:\w+ ){0,2})", between)
        return nouns is not None and STOP_WORDS.isdisjoint(nouns[1].split())
    return following.kind == "period" and between == " "


def _wordless(match: re.Match[str]) -> Measure | None:
    place = (*match.span(), match[0])
    if match["alone"] or match["pair"]:
        return Measure(*place, 1 if match["alone"] else 2, "count", "user", "at most")
    if match["few"] or match["many"]:
        return Measure(*place, _A_FEW if match["few"] else _A_CROWD, "count", "user", vague=True)
    if match["bytes"]:
        return Measure(*place, quantities(f"a few {match[0]}")[0].value, "size", vague=True)
    if group := match["group"] or match["us"]:
        size = next((q for q in quantities(group) if q.kind == "count"), None)
        return Measure(*place, size.value, "count", "user") if size else None
    period = _PERIODS.get((match["noun"] or match["adverb"]).lower())
    return Measure(*place, period, "period") if period else None
