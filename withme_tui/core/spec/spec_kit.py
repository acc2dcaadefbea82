"""The spec as Spec Kit's `spec.md`."""

from collections.abc import Iterable, Iterator

from withme_tui.core.spec.contents import Contents, Entry
from withme_tui.core.spec.ears import case_of, forbids
from withme_tui.core.spec.items import item_of
from withme_tui.core.spec.literal import inline
from withme_tui.core.spec.page import Page
from withme_tui.core.spec.stories import Story, stories

# Spec Kit's own limit.
_MOST_MARKERS = 3
_KEYWORDS = {"must": "MUST", "should": "SHOULD", "could": "MAY"}
# A plain MUST beside "never delete an invoice" could be taken for an order to delete one.
_BINDING = "MUST NOT be broken"
_EDGE_FACETS = ("errors", "bad_data", "mistakes")


def write(contents: Contents, branch: str) -> str:
    """The whole document. `branch` is the feature's numbered name."""
    page, say = Page(contents), contents.say
    page.add(
        f"# Feature Specification: {inline(contents.title)}",
        f"**Feature Branch**: `{branch}`",
        f"**Created**: {contents.date}",
        "**Status**: Draft",
        "**Input**: A withme interview",
    )
    page.banner()
    page.section("Background", page.plain(contents.background()))
    page.section(say("motives"), page.plain(contents.loose("motive")))
    page.add_list(_clarifications(contents), f"## Clarifications\n\n### Session {contents.date}")
    _stories(page)
    _requirements(page)
    measures = (*contents.of("requirement"), *contents.of("motive"))
    outcomes = [entry for entry in measures if entry.facet == "success"]
    page.add("## Success Criteria", "### Measurable Outcomes")
    page.add_list(_echo(entry, f"- **SC-{n:03}**: ") for n, entry in enumerate(outcomes, 1))
    page.add("" if outcomes else "_None was stated._")
    page.section("Out of Scope", page.exclusions())
    unmarked = page.plain(contents.open_questions[_MOST_MARKERS:], "- Open: ")
    page.section(say("assumptions"), [*page.assumptions(), *unmarked])
    page.section(say("risks"), page.plain(contents.background("risks")))
    page.sources()
    return page.text()


def _number(name: str) -> str:
    return f"FR-{int(name[1:]):03}"


def _numbers(entries: Iterable[Entry]) -> str:
    return ", ".join(sorted(_number(entry.id) for entry in entries))


def _echo(entry: Entry, opening: str = "- ") -> str:
    place = _number(entry.id) if entry.role == "requirement" else "above"
    return item_of(entry, opening, [f"see {place}"])


def _clarifications(contents: Contents) -> Iterator[str]:
    """The follow-ups whose answers sharpened a requirement."""
    for entry in contents.of("requirement"):
        for said in entry.statements:
            if said.asked and said.reading.about and "\n" not in said.quotation:
                question = inline(contents.withdrawn.blanked(said.asked))
                yield f"- Q: {question} → A: {inline(said.quotation)} _(see {_number(entry.id)})_"


def _stories(page: Page) -> None:
    contents = page.contents
    page.add("## User Scenarios & Testing")
    told = stories(contents)
    for rank, story in enumerate(told, 1):
        page.add(f"### User Story {rank} - {inline(story.title)} (Priority: P{rank})")
        page.add(f"**Why this priority**: {story.reason}" if story.reason else "")
        covered = _numbers(story.requirements) if len(told) > 1 else "each requirement below"
        page.add(f"**Independent Test**: check {covered}.")
        page.add_list(_scenarios(story, contents), "**Acceptance Scenarios**:")
    placed = {entry.id for story in told for entry in story.examples}
    others = [entry for entry in contents.of("example") if entry.id not in placed]
    in_stories = {entry.id for story in told for entry in story.requirements}
    edges = [
        entry
        for entry in contents.of("requirement")
        if entry.facet in _EDGE_FACETS and entry.id not in in_stories
    ]
    page.add_list((_example(entry, "- ") for entry in others), "### Examples")
    page.add_list(map(_echo, edges), "### Edge Cases")


def _scenarios(story: Story, contents: Contents) -> Iterator[str]:
    for number, entry in enumerate(story.examples, 1):
        yield _example(entry, f"{number}. ")
    cases = [(entry, steps) for entry in story.requirements if (steps := _steps(entry))]
    for number, (entry, steps) in enumerate(cases, len(story.examples) + 1):
        yield f"{number}. {steps} _(see {_number(entry.id)})_"


def _example(entry: Entry, opening: str) -> str:
    note = f"example of {_number(entry.about)}" if entry.about else "example"
    steps = _steps(entry)
    return f"{opening}{steps} _({note})_" if steps else item_of(entry, opening, [note])


def _steps(entry: Entry) -> str:
    """A Given is left out unless somebody said it."""
    if (case := case_of(entry)) is None:
        return ""
    steps = {"Given": case.state, "When": case.trigger, "Then": case.outcome}
    return ", ".join(f"**{word}** {inline(text)}" for word, text in steps.items() if text)


def _requirements(page: Page) -> None:
    contents = page.contents
    page.add("## Requirements", "### Functional Requirements")
    page.add_list(map(_marker, contents.open_questions[:_MOST_MARKERS]))
    for subject in contents.subjects:
        page.add_list(_lines(page, subject.requirements), f"#### {inline(subject.name)}")
    if records := [entry for entry in contents.of("requirement") if entry.facet == "records"]:
        page.add("### Key Entities", f"_See {_numbers(records)}._")


def _lines(page: Page, entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        keyword = _KEYWORDS[entry.strength or "must"]
        keyword = _BINDING if keyword == "MUST" and forbids(entry) else keyword
        yield item_of(entry, f"- **{_number(entry.id)}**: ", [keyword, *page.remarks(entry)])
        yield from page.beneath(page.contents.attached(entry, "motive"))


def _marker(question: Entry) -> str:
    """A bracket in the question would end the marker early."""
    text = question.text.replace("[", "(").replace("]", ")")
    return f"- [NEEDS CLARIFICATION: {inline(text)}]"
