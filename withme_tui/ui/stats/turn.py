"""One past turn, drawn as a row and in full."""

from collections.abc import Iterator

from textual.content import Content

from withme_tui.core.history.steps import Step
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.ui.drawing.gauges import gauge
from withme_tui.ui.drawing.rewards import RewardRow, reward_sum, shown_importance
from withme_tui.ui.drawing.text import muted, one_line, spread
from withme_tui.ui.stats.charts import number
from withme_tui.ui.widgets.reader import BLANK, Paragraph

_GAUGE_WIDTH = 48
_LABEL_WIDTH = 20
# The longest answers are whole pasted briefs. The spec has all of one.
_ANSWER_CHARACTERS = 5000


def turn_heading(width: int) -> Content:
    return spread(muted("turn"), muted("reward   gain"), width)


def turn_row(step: Step, width: int) -> list[Content]:
    gain = number(step.gain, "+7.2f")
    colour = "$muted" if not step.gain else "$success" if step.gain > 0 else "$warning"
    asked = Content.assemble(muted(f"{step.number:>3}  "), one_line(_question(step)))
    return [spread(asked, number(step.reward, "6.2f") + gain.stylize(colour), width)]


def turn_paragraphs(step: Step, *, cramped: bool) -> Iterator[Paragraph]:
    """The question, the answer, what it moved, and the sum behind its reward."""
    yield Paragraph(Content.styled(_question(step), "bold"), rule=Content.styled("┃ ", "$accent"))
    answer = Content(step.answer[:_ANSWER_CHARACTERS]) if step.answer else muted("No answer")
    cut = muted("…" * (len(step.answer) > _ANSWER_CHARACTERS))
    yield Paragraph(answer + cut, Content.styled("› ", "$primary"))
    if moves := list(_moves(step)):
        yield Paragraph(muted(" · ").join(moves), Content("  "))
    *parts, total = map(Paragraph, _reward(step))
    # Where the last lines may be out of view, the total goes first.
    yield from (total, *parts) if cramped else (BLANK, *parts, total)


def _question(step: Step) -> str:
    return step.question or ("You added a thought" if step.state else "No question was recorded")


def _moves(step: Step) -> Iterator[Content]:
    for dimension in DIMENSIONS:
        before, after = step.before.get(dimension), step.after.get(dimension)
        if before is not None and after is not None and before != after:
            move = f"{dimension.capitalize()} {before:.2f} → {after:.2f}"
            yield Content.styled(move, "$success" if after < before else "$warning")


def _reward(step: Step) -> list[Content]:
    if step.state:
        turn = step.state.turns[step.number - 1]
        if not (turn.question and turn.reward):
            return [muted("This turn has no reward.")]
        importance = shown_importance(turn.question, turn.phase)
        return reward_sum(RewardRow(step.question, turn.reward, importance))
    if step.reward is None:
        return [muted("No reward was recorded.")]
    # Another tool's weights are unknown, so its parts are shown without a sum.
    parts = [(muted(name.replace("_", " ").capitalize()), v) for name, v in step.components.items()]
    parts.append((Content.styled("Reward, as recorded", "bold"), step.reward))
    return [gauge(label, value, _GAUGE_WIDTH, _LABEL_WIDTH, "$secondary") for label, value in parts]
