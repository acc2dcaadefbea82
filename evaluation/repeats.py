"""How well likeness tells that a topic's question has been answered already.

Each row is a question and the sample project's statement nearest to it, model-labelled.
"""

import json
from pathlib import Path

from withme_tui.core.app.encoder import likeness_for
from withme_tui.core.interview.ask.said import ANSWERS_IT
from withme_tui.core.language.likeness import word_overlap
from withme_tui.core.language.sentence import read
from withme_tui.core.settings import Settings

_ROWS = Path(__file__).with_name("data") / "repeats.jsonl"


def main() -> None:
    rows = [json.loads(line) for line in _ROWS.read_text("utf-8").splitlines()]
    answered = sum(row["answers"] for row in rows)
    for name, likeness in (
        ("Encoder, if set up", likeness_for(Settings())),
        ("Overlap", word_overlap),
    ):
        dropped = [
            row["answers"]
            for row in rows
            if likeness(read(row["question"]), [read(row["statement"])])[0] >= ANSWERS_IT
        ]
        print(
            f"{name}: drops {sum(dropped)} of {answered} answered questions, "
            f"and {dropped.count(False)} of {len(rows) - answered} unanswered"
        )


if __name__ == "__main__":
    main()
