"""What the pages for Spec Kit, Kiro and OpenSpec have in common."""

from collections.abc import Iterable
from itertools import groupby

from withme_tui.core.spec.literal import inline
from withme_tui.core.spec.page import Page
from withme_tui.core.spec.records import Entry
from withme_tui.core.spec.requirements import frame

NOT_STATED = "_Not stated in the interview._"


class HandoffPage(Page):
    """A page whose format has no place for some statements, and must still hold them all."""

    def framed(self, entry: Entry, modal: str) -> str:
        """A requirement that could not be reworded, in its frame and with its reference."""
        return f"{frame(entry, modal)} {self.fact(entry, quote=True)}"

    def original(self, entry: Entry, indent: int) -> None:
        """Quote a statement under its rewording."""
        self.item(f"Said: {self.fact(entry, quote=True)}", indent=indent)

    def labelled(self, entries: Iterable[Entry]) -> None:
        """List the statements that are not yet on the page, under their labels."""
        fresh = [entry for entry in entries if entry.id not in self.cited]
        for label, run in groupby(fresh, key=lambda entry: entry.label or self.say("other")):
            said = list(run)
            if len(said) == 1:
                self.item(f"**{inline(label)}:** {self.fact(said[0])}")
            else:
                self.item(f"**{inline(label)}:**")
                self.facts(said, indent=2)

    def remainder(self) -> None:
        """Every statement that is not yet on the page, under a heading for its section."""
        for part in self.spec.sections:
            fresh = [e for e in self.spec.entries(part.section) if e.id not in self.cited]
            if fresh and part.section != "assumptions":
                self.add(f"## {_REMAINDER_TITLES.get(part.section, part.title)}")
                self.labelled(fresh)

    def gaps(self) -> None:
        """The closing sections: assumptions, then open questions."""
        if self.spec.assumptions or self.spec.groups("assumptions"):
            self.add("## Assumptions")
            self.facts(self.spec.entries("assumptions"))
            self.points(self.spec.assumptions)
        if self.spec.open_questions:
            self.add("## Open Questions")
            self.points(self.spec.open_questions, numbered=True)


# What is left of these sections binds nobody, so their usual titles would mislead.
_REMAINDER_TITLES = {
    "context": "Background",
    "functional": "Notes on behavior",
    "non_functional": "Notes on constraints",
    "acceptance": "Success and quality",
}
