"""What every format is written from. Each text here is plain: the writers quote it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from withme_tui.core.interview.denials import roots_of
from withme_tui.core.interview.requirements import in_reading_order
from withme_tui.core.interview.standalone import Group, grouped, line_of
from withme_tui.core.interview.standing import caveats
from withme_tui.core.interview.subjects import is_quality, section_of
from withme_tui.core.interview.supplements import told_by_summary
from withme_tui.core.interview.withdrawn import Withdrawn
from withme_tui.core.language.sentence import read
from withme_tui.core.model.dimensions import Section
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import IDEA, Author, Role, Statement, Strength, Supplement
from withme_tui.core.packs.library import pack_of
from withme_tui.core.spec.phrases import Language, Phrases

Status = Literal["ready", "not_ready", "unfinished"]

PARTS: tuple[Section, ...] = ("context", "functional", "data", "non_functional", "acceptance")


@dataclass(frozen=True)
class Entry:
    """One line of the spec. Its id is R3 or X1, or else that of its first statement."""

    id: str
    text: str
    role: Role
    statements: Group = ()
    strength: Strength | None = None
    subject: str = ""
    about: str = ""
    """The requirement that it illustrates or explains."""
    worded_by: Author | None = None

    @property
    def is_numbered(self) -> bool:
        return self.role in ("requirement", "exclusion")

    @property
    def recommended_by(self) -> Author | None:
        return next((s.recommended_by for s in self.statements if s.recommended_by), None)

    @property
    def reworded_by(self) -> Author | None:
        """Nobody, where a wording only repeats what was said."""
        is_repeat = self.text == " ".join(statement.text for statement in self.statements)
        return None if is_repeat else self.worded_by

    @property
    def facet(self) -> str:
        return self.statements[0].general_facet if self.statements else ""

    @property
    def supplement(self) -> Supplement | None:
        return self.statements[0].supplement if self.statements else None

    @property
    def source(self) -> str:
        return self.statements[0].source if self.statements else ""


class Subject(NamedTuple):
    name: str
    part: Section
    requirements: list[Entry]


class Contents:
    """An interview as a document, with withme's own words in `language`."""

    def __init__(self, state: Interview, language: Language) -> None:
        self.state = state
        self.say = Phrases(language)
        self.withdrawn = Withdrawn(state)
        self.title = " ".join(state.title.split()) or self.say("untitled")
        self.date = state.started_at[:10]
        numbered = self._lines = list(self._numbered())
        self.line_of = {s.id: entry.id for entry in reversed(numbered) for s in entry.statements}
        self.entries = [*numbered, *self._unnumbered()]
        self.briefs = {entry.source for entry in numbered}
        self.disputed = {name for pair in state.open_conflicts for name in pair.statements}
        self._attached: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            if entry.about and (entry.role in ("example", "motive") or entry.supplement):
                self._attached[entry.about].append(entry)

    @property
    def status(self) -> Status:
        if not self.state.done:
            return "unfinished"
        return "ready" if self.state.ready else "not_ready"

    def of(self, role: Role) -> list[Entry]:
        return [entry for entry in self.entries if entry.role == role]

    def loose(self, role: Role) -> list[Entry]:
        """The examples or motives that belong to no one requirement."""
        return [entry for entry in self.of(role) if not entry.about]

    def attached(self, requirement: Entry, *roles: Role) -> list[Entry]:
        return [entry for entry in self._attached.get(requirement.id, ()) if entry.role in roles]

    def background(self, section: Section = "context") -> list[Entry]:
        """Background is context, unless it is a risk or an assumption. A summary leads."""

        def place(entry: Entry) -> Section:
            filed = entry.statements[0].reading.section
            return filed if filed in ("risks", "assumptions") else "context"

        found = [entry for entry in self.of("background") if place(entry) == section]
        found = [entry for entry in found if entry.text.split() != self.title.split()]
        return sorted(found, key=lambda entry: (entry.supplement != "summary", entry.facet != IDEA))

    def checked_by(self, case: Entry) -> list[str]:
        """The numbers of the lines that an acceptance case was worked out from."""
        found: set[str] = set()
        for name in case.statements[0].rests_on:
            shared = self._telling_words([name], case.text)
            found.update(line for line in shared if 2 * shared[line] >= max(shared.values()))
        return sorted(found, key=lambda number: (number[0], int(number[1:])))

    @cached_property
    def subjects(self) -> list[Subject]:
        """The requirements by subject, in reading order."""
        together: dict[str, list[Entry]] = defaultdict(list)
        spellings: dict[str, str] = {}
        for entry in self.of("requirement"):
            name = entry.subject or self.say("functional")
            together[spellings.setdefault(name.casefold(), name)].append(entry)
        found = [Subject(name, _part(name, lines), lines) for name, lines in together.items()]
        return sorted(found, key=lambda subject: PARTS.index(subject.part))

    @cached_property
    def warnings(self) -> list[str]:
        return caveats(self.state, self.say.language)

    @cached_property
    def decided_against(self) -> dict[str, list[str]]:
        """The labels of the facets that were left to the builder, and that do not apply."""
        closed = {topic.pack for topic in self.state.topics if not topic.weight}
        facets = [facet for facet in self.state.facets if pack_of(facet.id) not in closed]
        # Having nothing more to add decides nothing.
        facets = [facet for facet in facets if facet.id != "unsaid"]
        return {
            status: labels
            for status in ("left_to_builder", "not_applicable")
            if (labels := [facet.label for facet in facets if facet.status == status])
        }

    @cached_property
    def open_questions(self) -> list[Entry]:
        """Each once: the interview's own, and any point that the person left open."""
        said = {entry.id: entry for entry in self.of("open")}
        asked = [
            said.pop(question.id)
            if question.id in said
            else Entry(question.id, self.withdrawn.blanked(question.text), "open")
            for question in self.state.open_questions
        ]
        return [*asked, *said.values()]

    @property
    def next_steps(self) -> list[str]:
        if not self.state.done:
            return [self.say("resume")]
        due = {
            "settle": self.open_questions,
            "confirm": [e for e in self.background("assumptions") if not e.supplement],
            "build": True,
        }
        return [self.say(step) for step, is_due in due.items() if is_due]

    def is_unsettled(self, entry: Entry) -> bool:
        return any(s.hedged or s.id in self.disputed for s in entry.statements)

    def _numbered(self) -> Iterator[Entry]:
        for line in in_reading_order(self.state):
            said = tuple(map(self.state.statement, line.statements))
            yield Entry(
                line.id, line.text, line.role, said, line.strength, line.subject, "", line.worded_by
            )

    def _telling_words(self, statements: Sequence[str], text: str) -> dict[str, int]:
        """By each line of these statements, how many words of a text tell it from the others."""
        lines = [line for line in self._lines if any(s.id in statements for s in line.statements)]
        words = roots_of(read(text).keywords)
        shared = {line.id: words & roots_of(read(line.text).keywords) for line in lines}
        common = words.intersection(*shared.values())
        return {number: len(own - common) for number, own in shared.items()}

    def _home_of(self, supplement: Statement) -> str:
        """The requirement that it is most about. An assumption under the wrong one misleads."""
        shared = self._telling_words(supplement.rests_on, supplement.text)
        shared = {number: count for number, count in shared.items() if number.startswith("R")}
        best = [number for number in shared if shared[number] == max(shared.values())]
        is_unclear = len(best) > 1 and supplement.supplement == "assumption"
        return "" if is_unclear else next(iter(best), "")

    def _unnumbered(self) -> Iterator[Entry]:
        told = {*self.line_of, *told_by_summary(self.state)}
        rest = [s for s in self.state.live if s.id not in told and not s.reading.is_talk]
        groups: list[Group] = [(s,) for s in rest if s.role == "open"]
        groups += grouped([s for s in rest if s.role != "open"])
        found: dict[tuple[Role, str, str], Entry] = {}
        for group in groups:
            first, text = group[0], line_of(group, self.state)
            about = self.line_of.get(first.reading.about, "")
            if about and first.supplement:
                about = self._home_of(first)
            about = about if about.startswith("R") else ""
            entry = Entry(
                first.id, text, first.role, group, subject=first.reading.subject, about=about
            )
            if same := found.get(key := (first.role, about, text)):
                entry = replace(same, statements=same.statements + group)
            found[key] = entry
        yield from found.values()


def _part(name: str, lines: list[Entry]) -> Section:
    """A subject of the project's own is functional, unless every line says otherwise."""
    if part := section_of(name):
        return part
    if all(entry.facet in ("success", "sign_off") for entry in lines):
        return "acceptance"
    return "non_functional" if is_quality(name, [e.statements[0] for e in lines]) else "functional"
