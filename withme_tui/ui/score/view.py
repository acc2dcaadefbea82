"""What the score screen is showing. Everything on it is drawn from this."""

from dataclasses import dataclass
from typing import Literal

from withme_tui.core.dharma.step import Step
from withme_tui.core.settings import DharmaSettings

Page = Literal["Check", "Answer", "Evidence", "Feedback", "Final answer"]


@dataclass
class View:
    """A run's steps so far, and where the person is among them."""

    settings: DharmaSettings
    title: str
    steps: tuple[Step, ...] = ()
    stopped: str = ""
    """Why the run stopped, as a sentence."""
    conclusion: str = ""
    """The answer that a model gave after its last step."""
    error: str = ""
    has_spec: bool = False
    index: int = 0
    page: Page = "Answer"

    @property
    def step(self) -> Step | None:
        return self.steps[self.index] if self.steps else None

    @property
    def pages(self) -> list[Page]:
        """The pages that the shown step has."""
        if self.step is None:
            return []
        check: list[Page] = ["Check"] if self.step.comparison else []
        evidence: list[Page] = ["Evidence"] if self.step.scores else []
        final: list[Page] = ["Final answer"] if self.conclusion else []
        return [*check, "Answer", *evidence, "Feedback", *final]
