"""The facts to put to the person: masked, said once each, and within limits."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from withme_tui.core.documents.captions import states
from withme_tui.core.documents.records import RECORDS
from withme_tui.core.language.clean import clean, shorten, straighten
from withme_tui.core.language.inflect import listed
from withme_tui.core.model.facts import Fact
from withme_tui.core.secrets.found import HIDDEN
from withme_tui.core.secrets.masking import masked

MAX_FACTS = 500
MAX_FACT_CHARACTERS = 4_000
MAX_RECORDS_IN_A_FILE, MAX_RECORDS_IN_A_FOLDER = 25, 40


class Proposed:
    """Every limit that cuts something adds a line to `problems`."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self.offered = 0
        self._facts: list[Fact] = []
        self._positions: dict[tuple[object, ...], int] = {}
        self._records: Counter[str] = Counter()
        self._crowded: Counter[str] = Counter()
        self._secrets: dict[str, dict[str, None]] = {}

    def hider(self, source: str) -> Callable[[str], str]:
        """Masks a text, and remembers to say so."""

        def hide(text: str) -> str:
            text, kinds = masked(text)
            if kinds:
                self._secrets.setdefault(source, {}).update(dict.fromkeys(kinds))
            return text

        return hide

    def add(self, facts: list[Fact], folder: str = "") -> None:
        """Add one file's facts, whose `about` counts from the first of them."""
        self.offered += len(facts)
        positions: dict[int | None, int] = {}
        first = len(self._facts)
        for index, fact in enumerate(facts):
            key = _key(fact)
            if key not in self._positions and self._has_room(fact, folder):
                self._positions[key] = len(self._facts)
                self._facts.append(fact)
            if key in self._positions:
                positions[index] = self._positions[key]
        added = self._facts[first:]
        self._facts[first:] = [fact.but(about=positions.get(fact.about)) for fact in added]

    def facts(self) -> tuple[Fact, ...]:
        kept = self._within_the_limit()
        facts = tuple(map(self._safe, kept))
        for source, more in self._crowded.items():
            self.problems.append(f"{source} has {more:,} more kinds of record than are proposed.")
        for source, kinds in self._secrets.items():
            self.problems.append(
                f"{source} seems to hold secrets ({listed(list(kinds))}). Their values are hidden."
            )
        return facts

    def _has_room(self, fact: Fact, folder: str) -> bool:
        if fact.facet != RECORDS:
            return True
        is_file_full = self._records[fact.source] >= MAX_RECORDS_IN_A_FILE
        if is_file_full or (folder and self._records[folder] >= MAX_RECORDS_IN_A_FOLDER):
            self._crowded[fact.source if is_file_full else folder] += 1
            return False
        self._records.update([fact.source, folder])
        return True

    def _within_the_limit(self) -> list[Fact]:
        """Small talk gives way first, then background, so a long spec keeps its requirements."""
        facts = self._facts
        if len(facts) <= MAX_FACTS:
            return facts
        ranked = sorted(
            range(len(facts)),
            key=lambda n: (
                not facts[n].ticked,
                facts[n].role in ("background", "example", "motive"),
            ),
        )
        positions = {old: new for new, old in enumerate(sorted(ranked[:MAX_FACTS]))}
        sources = list(dict.fromkeys(facts[n].source for n in ranked[MAX_FACTS:]))
        self.problems.append(
            f"Only {MAX_FACTS} of {len(facts):,} facts are proposed, requirements first. The rest "
            f"are in {listed(sources)}. Give fewer or shorter references."
        )
        kept = (facts[old] for old in positions)
        return [f if f.about is None else f.but(about=positions.get(f.about)) for f in kept]

    def _safe(self, fact: Fact) -> Fact:
        # JSON escapes and HTML entities can spell control characters that the file lacks.
        hide = self.hider(fact.source)
        # A file's own name often holds a long id, which is no key.
        name = Path(fact.source).name if fact.facet == RECORDS else ""
        parts = clean(fact.text).split(name) if name else [clean(fact.text)]
        lead_in, text = hide(clean(fact.lead_in)), name.join(map(hide, parts))
        if lead_in.endswith(":"):
            # "Password:" may stand on the line above its value.
            text = hide(f"{lead_in} {text}").removeprefix(f"{lead_in} ")
        if len(text) > MAX_FACT_CHARACTERS:
            text = shorten(text, MAX_FACT_CHARACTERS)
            self.problems.append(
                f"{fact.source} has a passage that was cut at {MAX_FACT_CHARACTERS:,} characters."
            )
        if HIDDEN in text and not fact.role and not states(text):
            # A login that someone noted down is no work to be done.
            fact = fact.but(role="background")
        return fact.but(
            text=text,
            lead_in=shorten(lead_in, MAX_FACT_CHARACTERS),
            subject=shorten(hide(clean(fact.subject)), MAX_FACT_CHARACTERS),
            source=shorten(clean(fact.source), MAX_FACT_CHARACTERS),
        )


def _key(fact: Fact) -> tuple[object, ...]:
    # Exports are told apart by their columns. Their names hold dates and random ids.
    said = fact.text.replace(Path(fact.source).name, "", 1) if fact.facet == RECORDS else fact.text
    words = straighten(said).casefold().rstrip(".!。")
    return words, fact.lead_in, fact.role, fact.strength, fact.number, fact.ticked
