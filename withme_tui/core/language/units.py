"""Numbers in words, and units with their sizes."""

import re
from typing import Literal

Kind = Literal[
    "time", "size", "money", "percent", "length", "weight", "temperature", "rate", "clock", "count"
]

MINUTE, HOUR, DAY = 60, 3600, 86400


def _table(*rows: tuple[float, str]) -> dict[str, float]:
    return {name: value for value, names in rows for name in names.split()}


NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy
    eighty ninety""".split()
SMALL = _table(
    *zip([*range(20), *range(20, 100, 10)], NUMBER_WORDS, strict=True),
    *enumerate("〇 一 二 三 四 五 六 七 八 九".split()),
    (1, "single once"),
    (2, "couple twice 两"),
    (0.5, "half 半"),
)
FRACTIONS = {"half ": 0.5, "a quarter of ": 0.25, "three quarters of ": 0.75, "a tenth of ": 0.1}
_VAGUE = _table((3, "few 数 几"), (5, "several handful"))
SCALES = _table(
    (10, "ten 十"),
    (12, "dozen"),
    (1e2, "hundred 百"),
    (1e3, "thousand k 千"),
    (1e4, "万"),
    (1e6, "million m"),
    (1e8, "億 亿"),
    (1e9, "billion bn"),
)
PERIODS = _table(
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
UNITS: dict[Kind, dict[str, float]] = {
    "time": PERIODS,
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


def number_value(typed: str) -> tuple[float, bool]:
    """The value of a number in digits or words, and whether it is only a rough one.

    >>> [number_value(typed) for typed in ("two hundred and fifty", "tens of thousands", "1万5千")]
    [(250.0, False), (30000.0, True), (15000.0, False)]
    """
    for words, share in FRACTIONS.items():
        if typed.startswith(words):
            return share * number_value(typed.removeprefix(words))[0], False
    total = group = pending = 0.0
    vague = False
    for part in re.findall(r"[\d.]+|[a-z]+|\w", re.sub(r",| (?=000)", "", typed)):
        if part.endswith("s"):
            part, vague, pending = part[:-1], True, pending or (0 if group else _VAGUE["few"])
        elif part in SMALL or part in _VAGUE or part[0].isdigit():
            pending += SMALL[part] if part in SMALL else _VAGUE.get(part) or float(part)
            vague = vague or part in _VAGUE
            continue
        scale = SCALES.get(part, 0)
        if scale > SCALES["thousand"] or (scale == SCALES["thousand"] and part.isascii()):
            total, group, pending = total + (group + pending or 1) * scale, 0, 0
        elif scale:
            group, pending = group + (pending or 1) * scale, 0
    return (1.0 if typed in ("a", "an") else total + group + pending), vague
