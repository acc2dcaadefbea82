"""One person's settings, store and packs, each opened when it is first needed."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Self

from withme_tui.core import clock
from withme_tui.core.config import load_settings, save_model
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.folders import find_folders

if TYPE_CHECKING:
    from withme_tui.core.assist.assistant import Assistant
    from withme_tui.core.assist.chat import Model
    from withme_tui.core.history.mirror import Mirror
    from withme_tui.core.history.store import Store
    from withme_tui.core.interview.surroundings import Surroundings
    from withme_tui.core.language.likeness import Likeness
    from withme_tui.core.model.interview import Interview
    from withme_tui.core.packs.library import PackLibrary
    from withme_tui.core.references.gather import Fetch
    from withme_tui.core.settings import LlmSettings


class Workspace:
    """What every front end needs before it can start a session or look at the past."""

    def __init__(
        self, fetch: Fetch | None = None, connect: Callable[[LlmSettings], Model] | None = None
    ) -> None:
        self.folders = find_folders()
        self.settings = load_settings(self.folders.config)
        self.fetch = fetch
        self._connect = connect
        self._assistant: Assistant | None = None
        self._notices: deque[str] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def store(self) -> Store:
        from withme_tui.core.history.store import Store

        return Store(self.folders.data)

    @cached_property
    def mirror(self) -> Mirror:
        from withme_tui.core.history.mirror import Mirror

        return Mirror(self.store, self.settings, self.folders)

    @cached_property
    def packs(self) -> PackLibrary:
        from withme_tui.core.packs.library import PackLibrary

        return PackLibrary(self.pack_folders)

    @cached_property
    def likeness(self) -> Likeness:
        from withme_tui.core.app.encoder import likeness_for

        return likeness_for(self.settings)

    @cached_property
    def model(self) -> Model | None:
        """The person's model. Until one is set there is none, and no client is even loaded."""
        llm = self.settings.llm
        return self._connect(llm) if llm.is_set and self._connect else None

    def required_model(self) -> Model:
        if self.model is None:
            raise WithmeError(
                "No model is set up. Press F8 in an interview to choose one, or set WITHME_LLM_URL "
                "(such as http://localhost:11434/v1) and WITHME_LLM_MODEL, or WITHME_LLM_COMMAND."
            )
        return self.model

    def model_for(self, llm: LlmSettings) -> Model:
        """A model that is not chosen yet, to try it out."""
        if not llm.is_set or self._connect is None:
            raise WithmeError("Give a server's address or a command first.")
        return self._connect(llm)

    def choose_model(self, llm: LlmSettings) -> None:
        """Use this model from now on, or none, and save the choice. A key is never saved."""
        save_model(self.folders.config, llm)
        self.dismiss_assistant()
        self.settings = self.settings.but(llm=llm)
        self.__dict__.pop("model", None)

    def new_assistant(self, on_news: Callable[[], object]) -> Assistant | None:
        """The model's help for one interview, in place of its help with any earlier one."""
        if self.model is None:
            return None
        from withme_tui.core.assist.assistant import Assistant

        self.dismiss_assistant()
        llm, tell = self.settings.llm, self._notices.append
        self._assistant = Assistant(self.model, llm, tell, on_news)
        return self._assistant

    def dismiss_assistant(self) -> None:
        """Hang up on the model, and release anyone who is waiting for it."""
        if self._assistant:
            self._assistant.close()

    def surroundings(self, state: Interview, text: str = "") -> Surroundings:
        """What the engine needs from outside, for one action with this text."""
        from withme_tui.core.interview.surroundings import Surroundings
        from withme_tui.core.language.sentence import read

        return Surroundings(
            packs=self.packs,
            now=clock.now(),
            # Seeded by the turn, so that a resumed interview goes on as it would have.
            random=Random(f"{state.seed}:{len(state.turns)}"),
            recall=self.store.recall(set(read(text).keywords)),
            likeness=self.likeness,
        )

    @property
    def pack_folders(self) -> list[Path]:
        """Where a person's own packs go: beside their settings, or in the current project."""
        return [self.folders.config / "packs", Path(".withme", "packs")]

    def check_packs(self) -> None:
        """Report a bad pack now, before anyone has typed an answer."""
        if any(folder.is_dir() for folder in self.pack_folders):
            _ = self.packs

    def warm_up(self) -> None:
        """Load what a first answer will need. Nothing is stored, and no file is made."""
        from withme_tui.core.app.rehearsal import rehearse

        _ = self.store
        # A bad pack is reported when an interview starts.
        with suppress(WithmeError):
            rehearse(self.settings, self.packs)

    def take_notices(self) -> list[str]:
        """What the store, the mirror and the model have had to report since the last call."""
        opened = [self.__dict__.get(name) for name in ("store", "mirror")]
        notices = [notice for part in opened if part for notice in part.take_notices()]
        return notices + [self._notices.popleft() for _ in range(len(self._notices))]

    def close(self) -> None:
        """Wait for the mirror to be written, then close the store."""
        self.dismiss_assistant()
        if "mirror" in self.__dict__:
            self.mirror.wait()
        if "store" in self.__dict__:
            self.store.close()
