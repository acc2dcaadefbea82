"""What a plan does with each requirement, and who says so."""

from typing import Literal, get_args

from withme_tui.core.frozen import Frozen

Verdict = Literal["contradicted", "missed", "unsure", "addressed"]
Judge = Literal["rules", "model", "agent", "person"]
Change = Literal["fixed", "broke"]

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
"""In the order that they are shown: the worst first."""
JUDGES: dict[Judge, str] = {
    "rules": "withme",
    "model": "the model",
    "agent": "the agent",
    "person": "you",
}


class Finding(Frozen):
    """The verdict on one requirement or exclusion. The offsets count characters of the plan."""

    requirement: str
    """Its number, such as R3 or X1."""
    statement: str
    """The id of the first statement that it comes from."""
    text: str
    verdict: Verdict
    by: Judge = "rules"
    passage: str = ""
    start: int = 0
    end: int = 0
    reason: str = ""
    change: Change | None = None
    """Against the revision before."""

    @property
    def is_exclusion(self) -> bool:
        return self.requirement.startswith("X")
