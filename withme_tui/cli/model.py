"""The way from a command to the person's model, which loads nothing until there is one."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from withme_tui.core.assist.chat import Model
    from withme_tui.core.settings import LlmSettings


def connect(settings: LlmSettings) -> Model:
    from withme_tui.remote.llm import Client

    return Client(settings)
