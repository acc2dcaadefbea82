"""Every setting, with its default and its limits. `core/config.py` finds their values."""

from typing import Literal

from pydantic import ConfigDict, Field, SecretStr

from withme_tui.core.frozen import Frozen

Depth = Literal["tiny", "quick", "standard", "thorough"]

_WHOLE_REPLY_FACTOR = 4


class _Table(Frozen):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class DharmaSettings(_Table):
    """When a series of revisions has converged."""

    target: float = Field(default=0.9, ge=0, le=1, description="The mean that is good enough")
    epsilon: float = Field(default=0.02, ge=0, le=1, description="The least change that counts")
    patience: int = Field(default=2, ge=1, description="Steps to wait for an improvement")
    max_steps: int = Field(default=10, ge=1, le=100, description="The most steps in a run")
    min_score: float = Field(default=0.5, ge=0, le=1, description="Warn on a stop under this")
    overrides: bool = Field(
        default=False, description="Overrule the model under the floor or when patience runs out"
    )


class LlmSettings(_Table):
    """The optional model. Nothing is sent anywhere until `url` or `command` is set."""

    url: str = Field(default="", description="An OpenAI-compatible endpoint")
    model: str = Field(default="", description="The model's name on that server")
    key: SecretStr = Field(default=SecretStr(""), description="From the environment only")
    command: str = Field(default="", description="A program that reads a prompt and prints a reply")
    wait: float = Field(default=15, ge=0, le=120, description="Seconds to wait for its question")
    timeout: float = Field(default=30, gt=0, le=600, description="Seconds of silence allowed")
    send_references: bool = Field(
        default=False, description="Let the model see what was read from reference files"
    )

    @property
    def is_set(self) -> bool:
        return bool(self.url or self.command)

    @property
    def whole_reply_timeout(self) -> float:
        """Seconds allowed for a reply that comes all at once: a tool call's, or a program's."""
        return self.timeout * _WHOLE_REPLY_FACTOR


class Settings(_Table):
    """All of withme's settings."""

    depth: Depth = Field(default="standard", description="How many questions to ask")
    language: Literal["auto", "en", "ja"] = Field(
        default="auto", description="The language of the questions"
    )
    curiosity: bool = Field(default=True, description="Ask the occasional 'why' question")
    theme: Literal["dark", "light"] = Field(default="dark", description="The colours")
    feedback_file: str = Field(
        default="", description="Where question_feedback.json is kept, or 'off'"
    )
    encoder: str = Field(
        default="", description="A folder that holds the sentence encoder, or 'off'"
    )
    dharma: DharmaSettings = Field(default_factory=DharmaSettings)
    llm: LlmSettings = Field(default_factory=LlmSettings)
