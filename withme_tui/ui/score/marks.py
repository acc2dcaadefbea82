"""The colours of the score screen, each with a letter or symbol that reads without colour."""

from collections import defaultdict
from collections.abc import Sequence

from textual.content import Content

from withme_tui.core.dharma.evidence import Evidence
from withme_tui.core.dharma.qualities import NAMES
from withme_tui.core.model.findings import Verdict

COLOURS = {
    "mindfulness": "$primary",
    "emptiness": "$secondary",
    "nonDuality": "$success",
    "boundlessCare": "$accent",
}
MARKS: dict[Verdict, tuple[str, str]] = {
    "contradicted": ("×", "$error"),
    "missed": ("○", "$warning"),
    "unsure": ("?", "$primary"),
    "addressed": ("✓", "$success"),
}


def tag(quality: str) -> Content:
    """A quality's initial, as a badge. Its edges are not blanks, so no line breaks inside it."""
    ink = COLOURS[quality]
    return Content.assemble(("▐", ink), (NAMES[quality][0], f"bold reverse {ink}"), ("▌", ink))


def named(quality: str) -> Content:
    return Content.assemble(tag(quality), " ", NAMES[quality])


def highlighted(text: str, evidence: Sequence[Evidence], *, colour: bool) -> list[Content]:
    """The lines of a text, with each piece of evidence marked and its quality's tag before it."""
    lines, offset = [], 0
    for line in text.split("\n"):
        end = offset + len(line)
        here = [found for found in evidence if found.start < end and found.end > offset]
        lines.append(_marked(line, offset, here, colour) if here else Content(line))
        offset = end + 1
    return lines


def _marked(line: str, offset: int, evidence: Sequence[Evidence], colour: bool) -> Content:
    passages: dict[tuple[int, int], list[str]] = defaultdict(list)
    for found in sorted(evidence, key=lambda found: (found.start, -found.strength)):
        passages[found.start - offset, found.end - offset].append(found.quality)
    content = Content(line)
    for (start, end), (strongest, *_) in passages.items():
        ink = COLOURS[strongest]
        style = f"{ink} on {ink} 9%" if colour else "underline"
        content = content.stylize(style, max(0, start), min(len(line), end))
    parts, done = [], 0
    for (start, _end), qualities in passages.items():
        if start >= 0:
            parts += [content[done:start], *map(tag, dict.fromkeys(qualities))]
            done = start
    return Content.assemble(*parts, content[done:])
