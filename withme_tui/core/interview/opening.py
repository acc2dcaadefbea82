"""A new interview. Launch needs only this module, so it imports none of the engine."""

from datetime import datetime
from typing import Literal

from withme_tui.core.clock import timestamp
from withme_tui.core.interview import phrases
from withme_tui.core.interview.depths import QUESTIONS, deep_dive_end
from withme_tui.core.model.interview import FORMAT, Interview
from withme_tui.core.model.questions import Curiosity, Question
from withme_tui.core.settings import Settings


def begin(
    settings: Settings, now: datetime, seed: int, ask_references: bool, repository: str = ""
) -> Interview:
    """The state before anything is said."""
    language: Literal["en", "ja"] = "ja" if settings.language == "ja" else "en"
    budget = QUESTIONS[settings.depth]
    return Interview.model_construct(
        format=FORMAT,
        session_id=timestamp(now),
        started_at=timestamp(now),
        depth=settings.depth,
        budget=budget,
        deep_dive_until=deep_dive_end(budget),
        seed=seed,
        language=language,
        follows_language=settings.language == "auto",
        phase="0" if ask_references else "1",
        question=_references_question(language, repository)
        if ask_references
        else opening_question(language),
        curiosity=Curiosity.model_construct(enabled=settings.curiosity),
    )


def opening_question(language: str) -> Question:
    return Question.model_construct(
        text=phrases.OPENING.said(language),
        kind="opening",
        dimension="purpose",
        facet="idea",
        reason=phrases.OPENING_REASON.said(language),
        why=phrases.OPENING_WHY.said(language),
    )


def _references_question(language: str, repository: str) -> Question:
    choices = phrases.REPOSITORY_CHOICES if repository else ()
    return Question.model_construct(
        text=(phrases.REPOSITORY if repository else phrases.REFERENCES).said(language),
        choices=tuple(choice.said(language) for choice in choices),
        quotes=(repository,) if repository else (),
        kind="references",
        reason=phrases.REFERENCES_REASON.said(language),
        why=phrases.REFERENCES_WHY.said(language),
    )
