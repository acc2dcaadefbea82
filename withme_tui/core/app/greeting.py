"""What a new interview shows first. It loads no pydantic, which is a third of a launch."""

import os
from typing import NamedTuple

from withme_tui.core.files.folders import find_folders
from withme_tui.core.interview import phrases
from withme_tui.core.references.repositories import repository_here


class Greeting(NamedTuple):
    """The words of the question that `opening.begin` will put, and the colours to show it in."""

    theme: str
    question: str
    reason: str = ""
    quotes: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()


def greeting(has_idea: bool) -> Greeting:
    theme, language = _theme_and_language()
    if has_idea:
        return Greeting(theme, phrases.OPENING.said(language))
    reason = phrases.REFERENCES_REASON.said(language)
    if repository := repository_here():
        choices = tuple(choice.said(language) for choice in phrases.REPOSITORY_CHOICES)
        return Greeting(theme, phrases.REPOSITORY.said(language), reason, (repository,), choices)
    return Greeting(theme, phrases.REFERENCES.said(language), reason)


def _theme_and_language() -> tuple[str, str]:
    folder = find_folders().config
    is_in_environment = {"WITHME_THEME", "WITHME_LANGUAGE"} & os.environ.keys()
    if not (is_in_environment or os.path.lexists(folder / "config.toml")):
        return "dark", "auto"
    from withme_tui.core.config import load_settings

    settings = load_settings(folder)
    return settings.theme, settings.language
