"""A Markdown page under construction, and the sections that all four kinds of page share."""

from collections.abc import Iterable, Iterator, Mapping

from withme_tui.core.language.words import count_words
from withme_tui.core.spec.contents import Contents, Entry
from withme_tui.core.spec.items import item, item_of
from withme_tui.core.spec.literal import inline
from withme_tui.core.spec.sources import source_rows

SIGNATURE = "<!-- withme -->"


class Page:
    """Collects headings, paragraphs and lists, and keeps the blank lines between them right."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.say = contents.say
        self._blocks: list[str] = []
        self._nested: set[str] = set()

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
            found += (
                [say("about", entry.about)] if entry.about and entry.id not in self._nested else []
            )
            found += [say("from", inline(entry.source))] if self._is_finding(entry) else []
        if entry.supplement == "assumption" and entry.id not in self._nested:
            found.append(say("suggested", say(entry.statements[0].author)))
        # The sources credit a numbered line.
        if entry.recommended_by and not entry.is_numbered:
            found.append(say("recommended", say(entry.recommended_by)))
        if entry.role != "open" and self.contents.is_unsettled(entry):
            found.append(say("unsettled"))
        return found

    def _is_finding(self, entry: Entry) -> bool:
        """A brief's own background needs no citation on every line. What code shows does."""
        return bool(entry.source) and entry.source not in self.contents.briefs

    def plain(self, entries: Iterable[Entry], opening: str = "- ") -> Iterator[str]:
        return (item_of(entry, opening, self.remarks(entry)) for entry in entries)

    def beneath(self, entries: Iterable[Entry], indent: int = 2) -> Iterator[str]:
        """Examples, reasons and assumptions, nested under their requirement."""
        for entry in entries:
            self._nested.add(entry.id)
            yield from self.plain([entry], f"{' ' * indent}- {self.say(entry.role)}")

    def section(self, title: str, items: Iterable[str]) -> None:
        self.add_list(items, f"## {title}")

    def exclusions(self) -> Iterator[str]:
        for entry in self.contents.of("exclusion"):
            yield from self.plain([entry], f"- **{entry.id}** ")

    def assumptions(self) -> Iterator[str]:
        assumed = self.contents.background("assumptions")
        yield from self.plain(entry for entry in assumed if entry.id not in self._nested)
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
        """`reworded` has the text of the lines that the format has put in a form of its own."""
        self.add(f"## {self.say('sources')}", f"_{self.say('legend', self.contents.date)}_")
        originals = (item(text, f"- {name}, as said: ") for name, text in (reworded or {}).items())
        self.add_list([*source_rows(self.contents), *originals])
