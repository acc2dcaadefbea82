"""What each panel of the score screen shows. A click on a number opens its evidence."""

from itertools import zip_longest

from textual.content import Content

from withme_tui.core.dharma.qualities import NAMES, QUALITIES
from withme_tui.core.dharma.step import Step
from withme_tui.core.language.inflect import counted
from withme_tui.core.model.findings import Verdict
from withme_tui.ui.drawing.gauges import bar, gauge
from withme_tui.ui.drawing.text import clickable, fitted, masthead, muted, one_line, spread, wrap
from withme_tui.ui.score import trend
from withme_tui.ui.score.marks import COLOURS, MARKS, named, tag
from withme_tui.ui.score.view import Page, View

_LABEL_WIDTH = 19
_COMPACT_CHART = 29
_MOST_WARNINGS = 3
_ADVICE: dict[Verdict, str] = {"contradicted": "Stop contradicting", "missed": "Cover"}
_BULLET = muted(" ·  ")


def header(view: View, width: int) -> list[Content]:
    """The title, and which step is shown."""
    name = masthead(Content.styled(one_line(view.title), "bold"))
    if view.step is None:
        return [spread(name, muted(f"Up to {counted(view.settings.max_steps, 'step')}"), width)]
    place = Content.assemble(
        _arrow("‹ ", -1, view.index > 0),
        (f"step {view.step.number}/{view.settings.max_steps}", "bold $primary"),
        _arrow(" ›", 1, view.index < len(view.steps) - 1),
    )
    return [spread(name, place, width)]


def _arrow(text: str, by: int, possible: bool) -> Content:
    return clickable(Content(text), f"screen.move({by})") if possible else Content(" " * len(text))


def tabs(view: View, width: int) -> list[Content]:
    """The step's pages, and how it stands with the spec."""
    names = Content(" ").join(
        _opens(page, Content.styled(f" {page} ", "bold reverse" if page == view.page else "$muted"))
        for page in view.pages
    )
    if view.step is None or not view.step.comparison:
        return [names]
    counts = [(len(view.step.findings(v)), v, *look) for v, look in MARKS.items()]
    tally = Content("  ").join(Content.styled(f"{n} {name}", c) for n, name, _, c in counts if n)
    if names.cell_length + tally.cell_length >= width:
        tally = Content("  ").join(Content.styled(f"{mark} {n}", c) for n, _, mark, c in counts)
    return [spread(names, _opens("Check", tally), width)]


def _opens(page: Page, content: Content) -> Content:
    return clickable(content, f"screen.open_page('{page}')")


def scores(step: Step | None, width: int) -> list[Content]:
    """Four bars, their mean and the certainty, with the model's own scores beside them."""
    labels = [*map(named, QUALITIES), Content.styled("    Mean", "bold"), muted("    Certainty")]
    if step is None or step.scores is None or step.mean is None or step.certainty is None:
        empty = bar(0, max(1, width - _LABEL_WIDTH))
        return [fitted(label, _LABEL_WIDTH) + empty for label in labels]
    ours = [*(step.scores[quality] for quality in QUALITIES), step.mean, step.certainty]
    colours = [*(COLOURS[quality] for quality in QUALITIES), "$foreground", "$muted"]
    theirs = [""] * len(ours)
    if step.self_scores:
        own = [*(step.self_scores[quality] for quality in QUALITIES), step.self_mean]
        theirs = [*(f" │ {value:.2f}" for value in own), " │     "]
    return [
        _opens("Evidence", gauge(label, value, width - len(own), _LABEL_WIDTH, colour) + muted(own))
        for label, value, colour, own in zip(labels, ours, colours, theirs, strict=True)
    ]


def compact(view: View, width: int) -> list[Content]:
    """The bars and the chart side by side, for a narrow terminal."""
    left = width - _COMPACT_CHART - 3
    right = trend.brief(view, _COMPACT_CHART)
    rows = zip_longest(scores(view.step, left), right, fillvalue=Content())
    return [Content.assemble(fitted(one, left), "   ", other) for one, other in rows]


def suggestions(step: Step | None, width: int) -> list[Content]:
    """What would raise the scores, each after the tag of its quality if it has one."""
    if step is None:
        return []
    lines = []
    for verdict, verb in _ADVICE.items():
        if count := sum(not f.is_exclusion or verdict != "missed" for f in step.findings(verdict)):
            words = f"{verb} {counted(count, 'line')} of the spec."
            lines += _hanging(_BULLET, Content(words), width)
    for suggestion in step.suggestions:
        name, _, advice = suggestion.partition(": ")
        quality = next((q for q in QUALITIES if NAMES[q] == name), None)
        lead = tag(quality) + " " if quality else _BULLET
        lines += _hanging(lead, Content(advice if quality else suggestion), width)
    return [_opens("Feedback", line) for line in lines or [muted("Nothing to suggest.")]]


def notices(view: View, width: int) -> list[Content]:
    """The step's warnings, the reason for stopping, and what has just gone wrong."""
    said = [
        ("! ", warning, "$warning") for warning in _few(view.step.warnings if view.step else ())
    ]
    said += [("■ ", view.stopped, "bold $primary"), ("× ", view.error, "$error")]
    return [
        line
        for mark, text, style in said
        if text
        for line in _hanging(Content.styled(mark, style), Content.styled(text, style), width)
    ]


def _few(warnings: tuple[str, ...]) -> tuple[str, ...]:
    """A weak model can earn a warning for each line of the spec, which would fill the screen."""
    if len(warnings) <= _MOST_WARNINGS:
        return warnings
    shown = warnings[: _MOST_WARNINGS - 1]
    return (*shown, f"There are {len(warnings) - len(shown)} more warnings.")


def _hanging(lead: Content, text: Content, width: int) -> list[Content]:
    first, *rest = wrap(text, width - lead.cell_length) or [text]
    return [lead + first, *(line.pad_left(lead.cell_length) for line in rest)]
