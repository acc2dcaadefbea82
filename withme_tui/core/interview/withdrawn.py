"""Keeping what the person took back out of the texts that were derived from it."""

import re

from withme_tui.core.model.interview import Interview

_QUOTATION = re.compile(r'“[^“”]+”|"[^"]+"|「[^「」]+」')


class Withdrawn:
    """The replaced and removed statements, and the earlier wording of edited ones."""

    def __init__(self, state: Interview) -> None:
        answers = {turn.number: _fold(turn.answer) for turn in state.turns}
        kept, gone = [], []
        for statement in state.statements:
            text, answer = _fold(statement.text), answers.get(statement.turn, "")
            if statement.status in ("replaced", "removed"):
                gone.append(text)
                continue
            kept.append(text)
            gone += map(_fold, statement.earlier)
            # 1.0.0 kept no earlier wording. Its edits show as words that the answer lacks.
            if answer and text not in answer and not (statement.source or statement.supplement):
                gone.append(answer)
        self._kept, self._gone = "\n".join(kept), "\n".join(dict.fromkeys(gone))

    def _holds(self, text: str) -> bool:
        """Whether these words were said only in something that was taken back."""
        quoted = _fold(text).strip("…. 。")
        return quoted in self._gone and quoted not in self._kept

    def blanked(self, question: str) -> str:
        """The question with each withdrawn quotation in it left blank."""
        return _QUOTATION.sub(
            lambda found: (
                f"{found[0][0]}…{found[0][-1]}" if self._holds(found[0][1:-1]) else found[0]
            ),
            question,
        )


def _fold(text: str) -> str:
    return " ".join(text.lower().split())
