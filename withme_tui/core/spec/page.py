"""A Markdown page under construction, and the sections that all four kinds of page share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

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
    return item(entry.text, opening, notes, is_code="\n" in first and entry.text.startswith(first))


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
            found += [say("from", inline(entry.source))] if entry.source else []
        if by := next((s.recommended_by for s in entry.statements if s.recommended_by), None):
            found.append(say("recommended", say(by)))
        if entry.role != "open" and self.contents.is_unsettled(entry):
            found.append(say("unsettled"))
        return found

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

    def closing(self) -> None:
        """The sections that end a page, whatever its format."""
        say, contents = self.say, self.contents
        self.section(say("out_of_scope"), self.exclusions())
        self.section(say("assumptions"), self.assumptions())
        self.section(say("risks"), self.plain(contents.background("risks")))
        self.section(say("open_questions"), self.plain(contents.open_questions))

    def sources(self, reworded: Mapping[str, str] | None = None) -> None:
        """Where each line came from, and the person's words wherever the page has others.

        `reworded` has the text of the lines that the format has put in a form of its own.
        """
        say, places, originals = self.say, defaultdict(list), []
        for entry in self.contents.entries:
            for statement in entry.statements:
                if entry.role in ("requirement", "exclusion"):
                    place = statement.source or say("turn", statement.turn)
                    places[statement.turn, place].append(entry.id)
            originals += self._originals(entry)
        self.add(f"## {say('sources')}", f"_{say('legend', self.contents.date)}_")
        self.add_list(
            [
                *(
                    f"- {inline(place)}: {', '.join(dict.fromkeys(ids))}"
                    for (_, place), ids in sorted(places.items())
                ),
                *(item(text, f"- {name}, as said: ") for name, text in (reworded or {}).items()),
                *dict.fromkeys(originals),
            ]
        )

    def _originals(self, entry: Entry) -> Iterator[str]:
        say, shown = self.say, item_of(entry)
        for statement in entry.statements:
            if statement.author != "person":
                found = say("found", say(statement.author))
                yield f"- {inline(statement.source or entry.id)}: {found}"
            is_block = "\n" in statement.text
            if statement.text in (entry.text if is_block else shown):
                continue
            by = say("worded", say(entry.worded_by)) if entry.worded_by else ""
            opening = f"- {statement.id}{f' ({entry.id}, {by})' if by else ''}, {say('as_said')}: "
            if is_block:
                yield item(statement.text, opening, is_code=True)
            else:
                # Whole, so that a search of the raw file finds it.
                is_safe = inline(statement.text, opens_line=False) == statement.text
                yield opening + (statement.text if is_safe else code(statement.text))
