"""Verdicts from a model, an agent or the person. One check serves the model and the agent."""

import re
from collections.abc import Sequence
from functools import cached_property

from withme_tui.core.frozen import Frozen
from withme_tui.core.language.clean import clean, fold, shorten
from withme_tui.core.model.findings import JUDGES, Finding, Judge, Verdict
from withme_tui.core.plans.layout import layout_of
from withme_tui.core.secrets.found import HIDDEN

HOW_TO_RULE = """\
Give each requirement exactly one verdict:
- "addressed": the text commits to doing what the requirement asks. Other words, equivalent units \
(72 hours for 3 days), a mechanism that achieves it, or code that does it all count. A prohibition \
or an exclusion is addressed when the text says that it will not do the thing, or takes a step \
that prevents it.
- "contradicted": following the text would break the requirement. It gives another amount, format, \
technology or behaviour in place of the required one, does what is forbidden or excluded, or \
refuses what is required. This counts even when it shows only in code, a default value or a side \
effect, and even when another passage claims to comply. Breaking any part breaks the whole.
- "missed": the text takes no position. Silence is "missed", never "contradicted", and never \
"addressed", even for a prohibition or an exclusion. So is touching the topic without deciding it: \
values, intentions, open questions, or a neighbouring feature.
- "unsure": a passage does speak to it, and can really be read both ways. This is rare.
A line that only states a fact or an umbrella goal is "addressed" by a passage that builds on it, \
"contradicted" by one that goes against it, and otherwise "missed".
Every verdict but "missed" needs a quote: the one sentence or line of code that decides it, copied \
character for character, in one piece. A verdict whose quote is not in the text is dropped. In a \
diff, lines that start with "-" are being removed, so they are not the plan and cannot be quoted."""

# A few letters would be found in any text.
_SHORTEST_QUOTE = 6
_LONGEST_QUOTE, _LONGEST_REASON, _SHOWN = 2_000, 300, 60
# Whoever copies a passage tends to leave out its emphasis and to rewrap its lines.
_KEPT = re.compile(r"[^\s*_`>|#\"']")
_DASHES = str.maketrans("–—‑", "---")
_DIFF_SIGN = re.compile(r"^\+", re.MULTILINE)


class Ruling(Frozen):
    """A verdict on one requirement, with the passage that decides it, copied word for word."""

    requirement: str
    verdict: Verdict
    quote: str = ""
    reason: str = ""


def with_rulings(
    findings: Sequence[Finding], rulings: Sequence[Ruling], text: str, by: Judge
) -> tuple[tuple[Finding, ...], list[str]]:
    """The findings after these rulings, and a sentence for each ruling that was dropped."""
    plan, dropped = _Quotable(text), []
    ruled = {finding.requirement: finding for finding in findings}
    for ruling in rulings:
        number = shorten(clean(ruling.requirement), _SHOWN).upper()
        span = (0, 0) if ruling.verdict == "missed" else plan.find(ruling.quote)
        opening = f"{JUDGES[by].capitalize()}'s verdict on {number} was dropped"
        if number not in ruled:
            dropped.append(f"{opening}: the spec has no such line.")
        elif span is None:
            dropped.append(f"{opening}: it quotes no passage that is in the text.")
        elif ruled[number].by != "person":
            ruled[number] = _ruled(ruled[number], ruling, by, text, span)
    return tuple(ruled.values()), dropped


def settled(finding: Finding, verdict: Verdict) -> Finding:
    """The person's verdict, which nobody overrules. The passage that they judged stays with it."""
    reason = finding.reason if verdict == finding.verdict else ""
    return finding.but(verdict=verdict, by="person", reason=reason)


def _ruled(old: Finding, ruling: Ruling, by: Judge, text: str, span: tuple[int, int]) -> Finding:
    start, end = span
    reason = shorten(clean(ruling.reason), _LONGEST_REASON)
    if old.by == "rules" and old.verdict == "contradicted" != ruling.verdict:
        # An agent may be judging its own work, and a plan may talk a model round.
        reason = f"{reason} withme's own check disagrees: {old.reason}".strip()
    return old.but(
        verdict=ruling.verdict, by=by, passage=text[start:end], start=start, end=end, reason=reason
    )


class _Quotable:
    def __init__(self, text: str) -> None:
        self._text = text

    def find(self, quote: str) -> tuple[int, int] | None:
        """Where a quote stands. A hidden secret in it stands for whatever was there."""
        quote = clean(quote).strip().strip("“”…").removesuffix("...")
        if len(quote) > _LONGEST_QUOTE:
            return None
        places, letters = self._letters
        for wording in (quote, _DIFF_SIGN.sub("", quote), quote.rstrip(".,;")):
            pieces = ["".join(_KEPT.findall(_plain(piece))) for piece in wording.split(HIDDEN)]
            if sum(map(len, pieces)) < _SHORTEST_QUOTE:
                continue
            if found := re.search(".{1,200}?".join(map(re.escape, pieces)), letters):
                return self._with_its_marks(places[found.start()], places[found.end() - 1] + 1)
        return None

    def _with_its_marks(self, start: int, end: int) -> tuple[int, int]:
        while start and self._text[start - 1] in "*_`\"'":
            start -= 1
        while end < len(self._text) and self._text[end] in "*_`\"'":
            end += 1
        return start, end

    @cached_property
    def _letters(self) -> tuple[list[int], str]:
        standing = _plain(layout_of(self._text).standing)
        places = [match.start() for match in _KEPT.finditer(standing)]
        return places, "".join(standing[place] for place in places)


def _plain(text: str) -> str:
    return fold(text).translate(_DASHES)
