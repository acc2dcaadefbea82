"""An agent that sends its contributions straight to the door."""

from random import Random

from tests.player import Player
from withme_tui.core.interview import read_back
from withme_tui.core.interview.door import contributed
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.worded_lines import edited_as_shown
from withme_tui.core.model.actions import Edit
from withme_tui.core.model.proposals import Ask, Offer, Propose


class Agent(Player):
    def send(self, action):
        self.state = contributed(self.state, action, Surroundings(self.packs, self.now, Random(0)))
        return self.state

    def ask(self, text, **fields):
        return self.send(Ask(text=text, **fields))

    def propose(self, *offers):
        return self.send(Propose(proposals=tuple(Offer(**offer) for offer in offers)))

    def correct(self, text_shown, **changes):
        name = next(line.id for line in read_back.lines(self.state) if line.text == text_shown)
        world = Surroundings(self.packs, self.now, Random(0))
        self.state = edited_as_shown(self.state, Edit(statement=name, **changes), world)

    def to_read_back(self):
        while self.question.kind != "validation":
            self.choose(3) if self.question.check == "pair" else self.skip()

    def accept(self):
        self.to_read_back()
        return self.choose(1)

    def lines(self, statement):
        return [line for line in self.state.numbered if statement in line.statements]


def wording(text, *statements, **fields):
    return {"kind": "requirement", "text": text, "statements": statements or ("S2",)} | fields
