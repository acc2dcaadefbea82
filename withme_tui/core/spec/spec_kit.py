"""The spec as Spec Kit's `spec.md`."""

from collections.abc import Sequence

from withme_tui.core.spec.handoff import NOT_STATED, HandoffPage
from withme_tui.core.spec.literal import code, inline, is_block
from withme_tui.core.spec.model import IDEA
from withme_tui.core.spec.records import Entry, Point, Spec
from withme_tui.core.spec.requirements import Requirement, read, topics

# Spec Kit's own limit.
_MOST_MARKERS = 3


def write(spec: Spec, branch: str) -> str:
    """The whole document. `branch` is the feature's numbered name."""
    page = HandoffPage(spec)
    entries = spec.entries(*(part.section for part in spec.sections))
    requirements = [each for topic in topics(spec) for each in topic.requirements]
    marked = [point for point in spec.open_questions if point.kind != "more"][:_MOST_MARKERS]

    idea = " ".join(page.words(entry, quote=True) for entry in _about(entries, IDEA))
    page.add(
        f"# Feature Specification: {inline(spec.title)}",
        f"**Feature Branch**: {code(branch)}",
        f"**Created**: {spec.date}",
        "**Status**: Draft",
        f"**Input**: User description: {idea or NOT_STATED}",
    )
    page.banner()
    _clarifications(page, entries)
    _scenarios(page, entries, requirements)
    _requirements(page, requirements, marked)

    page.add("## Success Criteria", "### Measurable Outcomes")
    outcomes = [entry for entry in _about(entries, "success") if not entry.unsettled]
    for number, entry in enumerate(outcomes, 1):
        page.item(f"**SC-{number:03}**: {page.fact(entry)}")
    if not outcomes:
        page.add(NOT_STATED)

    page.add("## Assumptions")
    rest = [point for point in spec.open_questions if point not in marked]
    page.facts(spec.entries("assumptions"))
    page.points(spec.assumptions)
    page.points(rest, "Open: ")
    if not (spec.groups("assumptions") or spec.assumptions or rest):
        page.add(page.say("nothing_open"))
    page.remainder()
    return page.text()


def _about(entries: Sequence[Entry], *facets: str) -> list[Entry]:
    return [entry for facet in facets for entry in entries if entry.general_facet == facet]


def _clarifications(page: HandoffPage, entries: Sequence[Entry]) -> None:
    answers: dict[tuple[int, str], list[str]] = {}
    for entry in entries:
        if entry.asked.endswith(("?", "？")) and not is_block(entry.text):
            said = f"{inline(entry.text)} ({entry.id})"
            answers.setdefault((entry.turn, entry.asked), []).append(said)
    if answers:
        page.add("## Clarifications", f"### Session {page.spec.date}")
    for turn, asked in sorted(answers):
        page.item(f"Q: {inline(asked)} → A: {'; '.join(answers[turn, asked])}")


def _scenarios(
    page: HandoffPage, entries: Sequence[Entry], requirements: Sequence[Requirement]
) -> None:
    # The interview ranks no stories, so there is one, and it holds the whole first version.
    title = inline(page.spec.title)
    page.add("## User Scenarios & Testing", f"### User Story 1 - {title} (Priority: P1)")
    page.labelled(_about(entries, "users", "problem", "flow"))
    if priority := _about(entries, "priority"):
        page.add(f"**Why this priority**: {' '.join(page.fact(entry) for entry in priority)}")

    page.add("**Acceptance Scenarios**:")
    examples = [read(entry) for entry in _about(entries, "example") if not entry.unsettled]
    cases = [
        r for r in requirements if r.case and r.entry.general_facet not in ("example", "errors")
    ]
    for number, (entry, _, case) in enumerate([*examples, *cases], 1):
        marker = f"{number}."
        if not case:
            page.item(page.fact(entry), marker)
            continue
        given = inline(case.given) if case.given else "no stated precondition"
        steps = f"**When** {inline(case.trigger)}, **Then** {inline(case.outcome)}"
        page.item(f"**Given** {given}, {steps} ({entry.id})", marker)
    if not examples and not cases:
        page.add(NOT_STATED)

    page.add("### Edge Cases")
    page.facts(errors := _about(entries, "errors"))
    if not errors:
        page.add(NOT_STATED)


def _requirements(
    page: HandoffPage, requirements: Sequence[Requirement], marked: Sequence[Point]
) -> None:
    page.add("## Requirements", "### Functional Requirements")
    for number, requirement in enumerate(requirements, 1):
        sentence = requirement.sentence("MUST")
        page.item(f"**FR-{number:03}**: {sentence or page.framed(requirement.entry, 'MUST')}")
        if sentence:
            page.original(requirement.entry, indent=2)
    for number, point in enumerate(marked, len(requirements) + 1):
        page.item(f"**FR-{number:03}**: [NEEDS CLARIFICATION: {_in_brackets(point)}]")
        for entry in point.quotes:
            page.original(entry, indent=2)
    if not requirements and not marked:
        page.add(NOT_STATED)

    page.add("### Key Entities")
    page.labelled(page.spec.entries("data"))
    if page.ends_with_heading():
        page.add("_See the requirements above._" if page.spec.groups("data") else NOT_STATED)


def _in_brackets(point: Point) -> str:
    """A bracket in the question would end the marker early."""
    text = f"{point.label}: {point.text}" if point.label else point.text
    return inline(text.replace("[", "(").replace("]", ")"))
