"""A Markdown page under construction, and the sections that all four kinds of page share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from withme_tui.core.language.words import count_words
from withme_tui.core.spec.contents import Contents, Entry
from withme_tui.core.spec.literal import code, fenced, inline

SIGNATURE = "<!-- withme -->"


def item(
    text: str, opening: str = "- ", notes: Sequence[str] = (), *, is_code: bool = False
) -> str:
    """A list item: its marker and label, the text, and a note. Further lines go in a block."""
    first, _, rest = ("", "", text) if is_code else text.partition("\n")
    marker, _, label = opening.lstrip().partition(" ")
    line = opening + inline(first, opens_line=not label)
    line = f"{line.rstrip()} _({', '.join(notes)})_" if notes else line.rstrip()
    indent = " " * (len(opening) - len(opening.lstrip()) + len(marker) + 1)
    return "\n".join([line, *(indent + row if row else "" for row in fenced(rest) if rest)])


def item_of(entry: Entry, opening: str = "- ", notes: Sequence[str] = ()) -> str:
    first = entry.statements[0].quotation if entry.statements else ""
    has_lead_in = not entry.text.startswith(first) or ":\n```" in first[: first.find("\n") + 4]
    return item(entry.text, opening, notes, is_code="\n" in first and not has_lead_in)


class Page:
    """Collects headings, paragraphs and lists, and keeps the blank lines between them right."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.say = contents.say
        self._blocks: list[str] = []

    def add(self, *blocks: str) -> None:
        self._blocks += filter(None, blocks)

    def add_list(self, items: Iterable[str], heading: str = "") -> None:
        """Add a list, with its heading, unless it is empty."""
        if listed := "\n".join(items):
            self.add(heading, listed)

    @property
    def words(self) -> int:
        return sum(map(count_words, self._blocks))

    def text(self) -> str:
        return "\n\n".join([*self._blocks, SIGNATURE]) + "\n"

    def banner(self) -> None:
        """Say how far the spec can be relied on."""
        self.add(" ".join([f"> **{self.say(self.contents.status)}**", *self.contents.warnings]))

    def remarks(self, entry: Entry) -> list[str]:
        """What a reader should know about a line, apart from its strength."""
        say, found = self.say, []
        if entry.role == "background":
            found += [say("about", entry.about)] if entry.about else []
            found += [say("from", inline(entry.source))] if self._is_finding(entry) else []
        if by := next((s.recommended_by for s in entry.statements if s.recommended_by), None):
            found.append(say("recommended", say(by)))
        if entry.role != "open" and self.contents.is_unsettled(entry):
            found.append(say("unsettled"))
        return found

    def _is_finding(self, entry: Entry) -> bool:
        """A brief's own background needs no citation on every line. What code shows does."""
        return bool(entry.source) and entry.source not in self.contents.briefs

    def plain(self, entries: Iterable[Entry], opening: str = "- ") -> Iterator[str]:
        return (item_of(entry, opening, self.remarks(entry)) for entry in entries)

    def beneath(self, entries: Iterable[Entry], indent: int = 2) -> Iterator[str]:
        """Examples and reasons, nested under their requirement."""
        for entry in entries:
            yield from self.plain([entry], f"{' ' * indent}- {self.say(entry.role)}")

    def section(self, title: str, items: Iterable[str]) -> None:
        self.add_list(items, f"## {title}")

    def exclusions(self) -> Iterator[str]:
        for entry in self.contents.of("exclusion"):
            yield from self.plain([entry], f"- **{entry.id}** ")

    def assumptions(self) -> Iterator[str]:
        yield from self.plain(self.contents.background("assumptions"))
        for status, labels in self.contents.decided_against.items():
            yield item(self.say(status, "; ".join(labels)))

    def limits(self) -> None:
        """What is left out, taken for granted or feared."""
        say, contents = self.say, self.contents
        self.section(say("out_of_scope"), self.exclusions())
        self.section(say("assumptions"), self.assumptions())
        self.section(say("risks"), self.plain(contents.background("risks")))

    def closing(self) -> None:
        self.limits()
        self.section(self.say("open_questions"), self.plain(self.contents.open_questions))

    def sources(self, reworded: Mapping[str, str] | None = None) -> None:
        """Where each line came from, and the person's words wherever the page has others.

        `reworded` has the text of the lines that the format has put in a form of its own.
        """
        say, entries = self.say, self.contents.entries
        shown: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            for statement in entry.statements:
                shown[statement.id].append(entry)
        rows: dict[str, list[str]] = defaultdict(list)
        as_said: dict[int, list[str]] = defaultdict(list)
        for statement in self.contents.state.live:
            lines = shown[statement.id]
            place = inline(statement.source) or say("turn", statement.turn)
            numbers = [line.id for line in lines if line.role in ("requirement", "exclusion")]
            if statement.author != "person":
                rows[f"- {place}: {say('found', say(statement.author))}"] += []
            if not any(_stands_in(statement.text, line) for line in lines):
                cited = f"{place} ({', '.join(numbers)})" if numbers else place
                rows[_verbatim(statement.text, f"- {cited}: ")] += []
            elif numbers and statement.source:
                rows[f"- {place}: "] += numbers
            elif numbers:
                as_said[statement.turn] += numbers
        if turns := [f"{', '.join(dict.fromkeys(ids))} ({n})" for n, ids in as_said.items()]:
            rows = {f"- {say('as_said', '; '.join(turns))}": [], **rows}
        worded: dict[str, list[str]] = defaultdict(list)
        for entry in entries:
            if entry.worded_by:
                worded[f"- {say('worded', say(entry.worded_by))}: "].append(entry.id)
        self.add(f"## {say('sources')}", f"_{say('legend', self.contents.date)}_")
        self.add_list(
            [
                *(row + ", ".join(dict.fromkeys(ids)) for row, ids in (worded | rows).items()),
                *(item(text, f"- {name}, as said: ") for name, text in (reworded or {}).items()),
            ]
        )


def _stands_in(text: str, entry: Entry) -> bool:
    return text in (entry.text if "\n" in text else item_of(entry))


def _verbatim(text: str, opening: str) -> str:
    """Whole, so that a search of the raw file finds it."""
    if "\n" in text:
        return item(text, opening, is_code=True)
    return opening + (text if inline(text, opens_line=False) == text else code(text))
