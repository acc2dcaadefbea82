"""The pages of a step: its answer, the evidence and the feedback."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from withme_tui.core.dharma.qualities import MEANINGS, NAMES, QUALITIES
from withme_tui.core.dharma.step import Step
from withme_tui.core.language.clean import shorten
from withme_tui.core.model.requirements import Requirement
from withme_tui.ui.drawing.text import fitted, muted
from withme_tui.ui.score.marks import COLOURS, highlighted, named, tag
from withme_tui.ui.score.view import Page
from withme_tui.ui.widgets.reader import BLANK, Paragraph

_DECISIONS = {"continue": "continue", "finalAnswer": "final answer"}
# Wrapping more than this would hold up the keyboard.
_LONGEST_SHOWN = 120_000
_MOST_LINES = 3_000
_LONGEST_QUOTATION = 600
_NAME_WIDTH = 20
_INDENT = Content("    ")


def welcome(invitation: str) -> list[Paragraph]:
    """What to do and what will be measured, for a run with no steps."""
    meanings = [_beside_name(quality, muted(MEANINGS[quality])) for quality in QUALITIES]
    return [Paragraph(Content.styled(invitation, "bold")), BLANK, *meanings]


def spec_welcome(lines: Sequence[Requirement], judge: str) -> list[Paragraph]:
    """What a plan will be checked against, and by whom."""
    invitation = "Paste a plan or a diff, and Ctrl+S checks it against these lines."
    how = "withme judges only what is plain, and asks you about the rest."
    if judge:
        how = f"The text and these lines go to your model ({judge}), which gives its verdicts."
    listed = []
    for line in lines:
        label = muted("Out of scope: " * (line.role == "exclusion"))
        text = label + Content(shorten(line.text, _LONGEST_QUOTATION))
        listed.append(Paragraph(text, muted(f"{line.id:<5}")))
    return [Paragraph(Content.styled(invitation, "bold")), Paragraph(muted(how)), BLANK, *listed]


def page(name: Page, step: Step, *, colour: bool) -> list[Paragraph]:
    if name == "Answer":
        moves = _moves(step) if step.scores else ()
        return [*_own_account(step), *_answer(step, colour), BLANK, *moves]
    return list(
        _evidence(step, step.scores) if name == "Evidence" and step.scores else _feedback(step)
    )


def _own_account(step: Step) -> Iterator[Paragraph]:
    rule = Content.styled("│ ", "$faint")
    said = {"Decision": _DECISIONS.get(step.decision or "", ""), "Rationale": step.rationale}
    if step.title:
        yield Paragraph(Content.styled(shorten(step.title, _LONGEST_QUOTATION), "bold"))
    for name, words in said.items():
        if words:
            yield Paragraph(Content(words[:_LONGEST_SHOWN]), muted(f"{name:<11}"), rule)
    if step.title or any(said.values()):
        yield BLANK


def _answer(step: Step, colour: bool) -> Iterator[Paragraph]:
    shown = "\n".join(step.text[:_LONGEST_SHOWN].split("\n")[:_MOST_LINES])
    yield from map(Paragraph, highlighted(shown, step.evidence, colour=colour))
    if hidden := len(step.text) - len(shown):
        yield Paragraph(muted(f"… and {hidden:,} more characters, read but not shown."))


def _moves(step: Step) -> Iterator[Paragraph]:
    for quality in QUALITIES:
        moves = dict.fromkeys(found.move for found in step.evidence if found.quality == quality)
        yield _beside_name(quality, muted(" · ".join(moves) or "nothing found"))


def _beside_name(quality: str, text: Content) -> Paragraph:
    return Paragraph(text, fitted(named(quality), _NAME_WIDTH))


def _evidence(step: Step, scores: dict[str, float]) -> Iterator[Paragraph]:
    for quality in QUALITIES:
        name = f"{NAMES[quality]} {scores[quality]:.2f}"
        title = Content.assemble((name, "bold"), muted(f"  {MEANINGS[quality]}"))
        yield Paragraph(title, tag(quality) + " ")
        passages = [found for found in step.evidence if found.quality == quality]
        for found in passages:
            move = Content.styled(f"{found.move} ", COLOURS[quality])
            yield Paragraph(move + _quoted(found.text), _INDENT)
        if not passages:
            yield Paragraph(Content("No passage does this."), _INDENT)
        yield BLANK
    for name, meaning in (
        (f"Mean {step.mean:.2f}", "of the four scores"),
        (f"Certainty {step.certainty:.2f}", "how sure the text sounds; no part of the mean"),
    ):
        yield Paragraph(Content.assemble((name, "bold"), muted(f"  {meaning}")), _INDENT)


def _feedback(step: Step) -> Iterator[Paragraph]:
    for line in step.feedback.split("\n"):
        item = line.removeprefix("- ")
        yield Paragraph(Content(item), muted(line.removesuffix(item)))


def _quoted(passage: str) -> str:
    return f"“{shorten(passage, _LONGEST_QUOTATION)}”"
