"""Questions beside their rewards, and the sum behind one reward."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from withme_tui.core.model.questions import Question
from withme_tui.core.model.scores import Reward
from withme_tui.core.model.turns import Phase
from withme_tui.core.scoring.reward import HIGH_ABOVE, KL_WEIGHT, LOW_AT, WEIGHTS, Band, band
from withme_tui.ui.drawing.text import clickable, fitted, muted, one_line, option, spread

_PARTS = {
    "info_gain": ("gain", "Information gain", "how much is unknown there"),
    "clarity": ("clear", "Clarity", "one short, direct question"),
    "specificity": ("spec", "Specificity", "asks for something concrete"),
    "actionability": ("act", "Actionability", "can be answered now"),
    "relevance": ("relev", "Relevance", "aims at an unclear dimension"),
    "kl": ("KL", "KL penalty", "repeats, or is oddly shaped"),
}
_BANDS: dict[Band, str] = {"high": "$success", "acceptable": "$primary", "low": "$warning"}
_COLUMN = 7
_VERDICT = 12
_ROOM_FOR_PARTS = 96


class RewardRow(NamedTuple):
    """A question, its reward, and the actions that a click on each runs."""

    text: str
    reward: Reward
    importance: int = 0
    """From 1 to 5, to show in place of the quality band."""
    current: bool = False
    on_text: str = ""
    on_numbers: str = ""


def shown_importance(question: Question, phase: Phase) -> int:
    """Gap analysis shows importance: a good question on a resolved dimension scores low."""
    return question.importance if phase == "4" else 0


def reward_table(rows: Sequence[RewardRow], width: int) -> list[Content]:
    """A header and a line for each question. A narrow table has only the totals."""
    parts = list(_PARTS) if width >= _ROOM_FOR_PARTS else []
    heads = "".join(f"{_PARTS[part][0]:>{_COLUMN}}" for part in parts)
    lines = [spread(Content(), muted(f"{heads}  reward  {'':<{_VERDICT}}"), width)]
    for row in rows:
        values = _values(row.reward)
        numbers = Content.assemble(
            muted("".join(f"{values[part]:>{_COLUMN}.2f}" for part in parts)),
            (f"{row.reward.total_reward:>8.2f}  ", "bold"),
            fitted(_verdict(row), _VERDICT),
        )
        text = option(one_line(row.text), row.current)
        if row.on_text:
            text = clickable(text, row.on_text)
        if row.on_numbers:
            numbers = clickable(numbers, row.on_numbers)
        lines.append(spread(text, numbers, width))
    return lines


def reward_sum(row: RewardRow) -> list[Content]:
    """Each part times its weight, and the total."""
    weights, values = {**WEIGHTS, "kl": KL_WEIGHT}, _values(row.reward)
    lines = [
        Content.assemble(
            f"{name:<17}{values[part]:>5.2f}",
            muted(f" × {weights[part]:>5.2f} = "),
            f"{values[part] * weights[part] + 0.0:>6.3f}",
            muted(f"  {meaning}"),
        )
        for part, (_, name, meaning) in _PARTS.items()
    ]
    scale = "of 5" if row.importance else f"(high > {HIGH_ABOVE}, low ≤ {LOW_AT})"
    total = (f"{'Reward':<33}{row.reward.total_reward:>6.3f}  ", "bold")
    return [*lines, Content.assemble(total, _verdict(row), muted(f" {scale}"))]


def _values(reward: Reward) -> dict[str, float]:
    return {**dict(reward.components), "kl": reward.kl_divergence}


def _verdict(row: RewardRow) -> Content:
    if row.importance:
        return Content.styled(f"importance {row.importance}", "$secondary")
    quality = band(row.reward.total_reward)
    return Content.styled(quality, _BANDS[quality])
