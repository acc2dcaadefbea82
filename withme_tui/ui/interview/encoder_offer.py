"""Loading the sentence encoder, and the one offer to download it."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.content import Content
from textual.message import Message

from withme_tui.core.app.stages import confirming_choice
from withme_tui.core.errors import WithmeError
from withme_tui.ui.drawing.text import muted, wrap
from withme_tui.ui.interview.runner import Runner
from withme_tui.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from pathlib import Path

_TURNS_SHOWN = 2
_KEYS = Content.assemble(("  ^Y", "bold"), muted(" downloads  "), ("Esc", "bold"), muted(" no"))


@dataclass
class EncoderNews(Message, bubble=False):
    text: str
    is_offer: bool = False
    is_work: bool = False


class EncoderOffer(Panel):
    """Lines under the answer box. No typed letter counts as a yes, and nothing is held up."""

    DEFAULT_CSS = "EncoderOffer { padding: 0 1; }"

    def __init__(self, runner: Runner) -> None:
        super().__init__(self._draw_news)
        self._runner = runner
        self._news = EncoderNews("")
        self._shown_at = 0

    @property
    def is_open(self) -> bool:
        return self._news.is_offer

    def begin(self) -> None:
        """Load the encoder if it is there, and otherwise offer it if nobody has."""
        self._runner.run(lambda session: self._load_or_offer())

    def accept(self) -> None:
        from withme_tui.core.app.encoder import encoder_folder

        if folder := encoder_folder(self._runner.settings):
            self.on_encoder_news(EncoderNews("Downloading the sentence encoder…", is_work=True))
            # Quitting does not wait for a download.
            threading.Thread(target=self._download, args=(folder,), daemon=True).start()

    def decline(self) -> None:
        from withme_tui.core.app.encoder import DECLINED

        if not self._news.is_work:
            self.on_encoder_news(EncoderNews(DECLINED if self.is_open else ""))

    def follow(self) -> None:
        """Whoever goes on answering has said no, and has read what there was to read."""
        state = self._runner.state
        # A pair's question takes over the offer's key.
        is_stale = len(state.turns) >= self._shown_at + _TURNS_SHOWN or confirming_choice(state)
        if self._news.text and is_stale:
            self.decline()

    def on_encoder_news(self, news: EncoderNews) -> None:
        self._news, self._shown_at = news, len(self._runner.state.turns)
        self.redraw()

    def _load_or_offer(self) -> None:
        from withme_tui.core.app import encoder

        settings = self._runner.settings
        if encoder.should_offer(settings):
            encoder.remember_offer(settings)
            self.post_message(EncoderNews(encoder.OFFER, is_offer=True))
        elif problem := encoder.load_encoder(settings):
            self.post_message(EncoderNews(problem))

    def _download(self, folder: Path) -> None:
        from withme_tui.core.app.encoder import load_encoder
        from withme_tui.remote.encoder import fetch_encoder

        def report(done: int, total: int) -> None:
            text = f"Downloading the sentence encoder: {done / 1e6:.0f} of {total / 1e6:.0f} MB"
            self.post_message(EncoderNews(text, is_work=True))

        try:
            fetch_encoder(folder, report)
            outcome = load_encoder(self._runner.settings) or "withme now matches by meaning."
        except WithmeError as error:
            outcome = str(error)
        self.post_message(EncoderNews(outcome))

    def _draw_news(self, width: int) -> list[Content]:
        if not self._news.text:
            return []
        text = Content.styled(self._news.text, "$secondary")
        return wrap(text + _KEYS if self.is_open else text, width)
