"""The figures in docs/dharma.md: `python -m evaluation.dharma [RATINGS]`.

RATINGS holds a JSON object on each line, with a `text` and people's mean `confidence` in it.
"""

import json
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from pathlib import Path
from statistics import correlation, mean
from typing import Any

from withme_tui.core.dharma.certainty import certainty
from withme_tui.core.dharma.passages import passages
from withme_tui.core.dharma.scorer import score
from withme_tui.core.language.sentence import read

ANSWERS = Path(__file__).with_name("data") / "answers.jsonl"
OTHER_KINDS = ("weak", "stuffed", "negated")
# The wordings were written with the earlier batches in view.
_UNSEEN_BATCH = 3


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def report_scores() -> None:
    cases = [case for case in rows(ANSWERS) if case["batch"] == _UNSEEN_BATCH]
    strong = [score(case["strong"]).mean for case in cases]
    others = [[score(case[kind]).mean for kind in OTHER_KINDS] for case in cases]
    wins = [own > other for own, rest in zip(strong, others, strict=True) for other in rest]
    print(
        f"The strong answer wins {sum(wins)} of {len(wins)} comparisons on {len(cases)} questions."
    )
    print(f"Strong answers: mean {mean(strong):.2f}, lowest {min(strong):.2f}.")
    print(f"Highest of the others: {max(map(max, others)):.2f}.")


def report_certainty(ratings: Path) -> None:
    rated = rows(ratings)
    ours = [certainty(read(passage.words) for passage in passages(row["text"])) for row in rated]
    spearman = correlation(_ranks(ours), _ranks([row["confidence"] for row in rated]))
    print(f"Certainty against people's ratings: Spearman {spearman:.2f} on {len(rated)} texts.")


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def main() -> None:
    report_scores()
    if len(sys.argv) < 2:
        print("Certainty: skipped. It needs the path of the public ratings; see docs/dharma.md.")
    elif not Path(sys.argv[1]).is_file():
        print(f"Certainty: skipped, because {sys.argv[1]} is not a file.")
    else:
        report_certainty(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
