"""A Markdown page under construction, and the one way statements are cited on it."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from withme_tui.core.spec.lead_ins import is_lead_in
from withme_tui.core.spec.literal import fenced, inline, is_block, quoted
from withme_tui.core.spec.records import Entry, Point, Spec
from withme_tui.core.spec.wording import Wording


def preface(entry: Entry) -> str:
    """What a fragment needs in front of it: its question, or the line that opens its list."""
    if not entry.asked:
        return ""
    return f"{inline(entry.asked)} {'' if is_lead_in(entry.asked) else '→ '}"


class Page:
    """Collects blocks and list items, and keeps the blank lines between them right."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.say = Wording(spec.language)
        self.cited: set[str] = set()
        self._chunks: list[str] = []
        self._in_list = False
        self._waiting: dict[str, None] = {}

    def add(self, *blocks: str) -> None:
        """Add headings or paragraphs."""
        self._end_list()
        self._chunks += [f"\n\n{block}" for block in blocks]

    def item(self, line: str, marker: str = "-", indent: int = 0) -> None:
        """Add a list item."""
        gap = "\n" if self._in_list else "\n\n"
        self._chunks.append(f"{gap}{' ' * indent}{marker} {line}")
        self._in_list = True

    def ends_with_heading(self) -> bool:
        """Whether the last section is still empty."""
        return self._chunks[-1].startswith("\n\n#")

    def text(self) -> str:
        """The finished page."""
        self._end_list()
        return "".join(self._chunks).lstrip("\n") + "\n"

    def _end_list(self) -> None:
        # A block cannot sit in a list item without being indented, so it follows the list.
        self._chunks += [f"\n\n{block}" for block in self._waiting]
        self._waiting.clear()
        self._in_list = False

    def words(self, entry: Entry, *, quote: bool = False) -> str:
        """A statement's words and where they came from."""
        self.cited.add(entry.id)
        if is_block(entry.text):
            self._waiting[f"{entry.id}:\n\n{fenced(entry.text)}"] = None
            text = self.say("block_below")
        else:
            text = quoted(entry.text) if quote else inline(entry.text)
        line = f"{text} {self.reference(entry)}"
        if entry.rewording:
            line += f" — {self.say('reworded', inline(entry.rewording))}"
        return line

    def fact(self, entry: Entry, *, quote: bool = False) -> str:
        """A statement that reads whole: a fragment follows the question that it answers."""
        return preface(entry) + self.words(entry, quote=quote)

    def reference(self, entry: Entry) -> str:
        """A statement's id and turn, and what else a reader should know about it."""
        notes = [entry.id, self.say("turn", entry.turn), *map(self.say, entry.traits)]
        if entry.source:
            notes.append(self.say("from", inline(entry.source)))
        if entry.unsettled:
            notes.append(self.say("unsettled"))
        elif entry.confirmed:
            notes.append(self.say("confirmed"))
        return f"({', '.join(notes)})"

    def facts(self, entries: Iterable[Entry], indent: int = 0) -> None:
        """List statements. A question with several answers is given once, above them."""
        above = ""
        for asked, run in groupby(entries, key=lambda entry: entry.asked):
            answers = list(run)
            if asked and (len(answers) > 1 or asked == above):
                # A list's opening line may be a statement itself, and so be listed already.
                if asked != above:
                    self.item(inline(asked), indent=indent)
                for entry in answers:
                    self.item(self.words(entry), indent=indent + 2)
            else:
                for entry in answers:
                    self.item(self.fact(entry), indent=indent)
            above = "" if asked else answers[-1].text

    def points(self, points: Sequence[Point], prefix: str = "", *, numbered: bool = False) -> None:
        """List assumptions or open questions, each above the statements it is about."""
        for number, point in enumerate(points, 1):
            marker = f"{number}." if numbered else "-"
            label = f"**{inline(point.label)}:** " if point.label else ""
            self.item(f"{prefix}{label}{inline(point.text)}", marker)
            for entry in point.quotes:
                self.item(self.fact(entry, quote=True), indent=len(marker) + 1)

    def banner(self) -> None:
        """Say how far the spec can be relied on."""
        self.add(" ".join([f"> **{self.say(self.spec.status)}**", *self.spec.warnings]))
