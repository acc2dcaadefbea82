"""Plays the engine directly, with no store, on a clock that moves a minute at each action."""

from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random

from withme_tui.core.interview.engine import apply, completed
from withme_tui.core.interview.opening import begin
from withme_tui.core.interview.recall import Recall
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model import actions
from withme_tui.core.packs.library import PackLibrary
from withme_tui.core.settings import Settings

CLINIC = "I want a booking system for our dental clinic."
SUBJECTS = """reception diary hygienist waiting surgery reminder postcode holiday telephone laptop
printer insurance emergency children evening parking referral deposit morning weekend signature
cupboard training handover corridor stairs poster lunch winter invoice drawer kettle window
bench ladder folder stamp pencil lobby garden ceiling carpet""".split()


@cache
def built_in_packs():
    return PackLibrary()


class Player:
    def __init__(self, idea=CLINIC, *, seed=1, packs=None, seconds=60, **settings):
        self.now = datetime(2026, 12, 25, 10, 30, tzinfo=UTC)
        self.recall = Recall()
        self.packs = packs or built_in_packs()
        self.seconds = seconds
        self.state = begin(Settings(**{"curiosity": False} | settings), self.now, seed, False)
        if idea:
            self.say(idea)

    @property
    def question(self):
        return self.state.question

    @property
    def texts(self):
        return [statement.text for statement in self.state.live]

    @property
    def asked(self):
        return [turn.question for turn in self.state.turns if turn.question]

    def act(self, action):
        self.now += timedelta(seconds=self.seconds)
        chance = Random(f"{self.state.seed}:{len(self.state.turns)}")
        self.state = apply(
            self.state, action, Surroundings(self.packs, self.now, chance, self.recall)
        )
        if self.state.phase == "4.5":
            self.state = completed(self.state, self.now)
        return self.state

    def say(self, text):
        return self.act(actions.Answer(text=text))

    def choose(self, number):
        return self.act(actions.Answer(choice=number))

    def note(self, text):
        return self.act(actions.Note(text=text))

    def skip(self):
        return self.act(actions.Skip())

    def facet(self, name):
        return next(facet for facet in self.state.facets if facet.id == name)

    def play(self, answer, until=lambda question: False):
        """Answer in words, keep both sides of a conflict and accept at the end."""
        for _ in range(100):
            if self.state.done or until(self.question):
                return self.state
            if self.question.kind in ("validation", "conflict"):
                self.choose(1 if self.question.kind == "validation" else 3)
            else:
                self.say(answer(self.question) if callable(answer) else answer)
        raise AssertionError("the interview did not end")
