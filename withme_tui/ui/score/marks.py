"""The colours of the score screen, each with a letter or symbol that reads without colour."""

from collections import defaultdict
from collections.abc import Sequence

from textual.content import Content

from withme_tui.core.dharma.comparison import Verdict
from withme_tui.core.dharma.qualities import NAMES
from withme_tui.core.dharma.scorer import Evidence

COLOURS = {
    "mindfulness": "$primary",
    "emptiness": "$secondary",
    "nonDuality": "$success",
    "boundlessCare": "$accent",
}
VERDICTS: dict[Verdict, tuple[str, str]] = {
    "contradicted": ("×", "$error"),
    "missed": ("○", "$warning"),
    "addressed": ("✓", "$success"),
}


def tag(quality: str) -> Content:
    """A quality's initial, as a badge."""
    return Content.styled(f" {NAMES[quality][0]} ", f"bold reverse {COLOURS[quality]}")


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
    content = Content(line)
    tags: dict[int, list[Content]] = defaultdict(list)
    # Where two qualities share a passage, the stronger is painted last.
    for found in sorted(evidence, key=lambda found: found.strength):
        start, ink = found.start - offset, COLOURS[found.quality]
        style = f"{ink} on {ink} 9%" if colour else "underline"
        content = content.stylize(style, max(0, start), min(len(line), found.end - offset))
        if start >= 0 and tag(found.quality) not in tags[start]:
            tags[start].insert(0, tag(found.quality))
    parts, done = [], 0
    for start in sorted(tags):
        # Blanks that do not break keep a badge whole, and on the line where its passage starts.
        badges = Content.assemble(*tags[start], " ")
        parts += [content[done:start], Content(badges.plain.replace(" ", "\xa0"), badges.spans)]
        done = start
    return Content.assemble(*parts, content[done:])
