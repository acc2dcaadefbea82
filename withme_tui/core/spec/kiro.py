"""The spec as Kiro's `requirements.md`, with acceptance criteria in EARS form."""

from withme_tui.core.spec.handoff import NOT_STATED, HandoffPage
from withme_tui.core.spec.literal import inline, quoted
from withme_tui.core.spec.records import Spec
from withme_tui.core.spec.requirements import Requirement, Topic, topics


def write(spec: Spec) -> str:
    """The whole document."""
    page = HandoffPage(spec)
    page.add("# Requirements Document", "## Introduction")
    page.banner()
    page.add(f"The requirements for {quoted(spec.title)}. {page.say('legend', spec.date)}")
    page.labelled(spec.entries("context", "motives"))

    page.add("## Requirements")
    found = topics(spec)
    for number, topic in enumerate(found, 1):
        page.add(f"### Requirement {number}: {inline(topic.label)}", _story(topic))
        page.facts(entry for entry in topic.context if entry.id not in page.cited)
        page.add("#### Acceptance Criteria")
        for position, requirement in enumerate(topic.requirements, 1):
            _criterion(page, requirement, f"{position}.")
    if not found:
        page.add(NOT_STATED)
    page.remainder()
    page.gaps()
    return page.text()


def _story(topic: Topic) -> str:
    wish, benefit = f"the criteria for {quoted(topic.label)} met", ""
    (_, rule, case), *others = topic.requirements
    if rule and not case and not others:
        action, _, benefit = rule.action.partition(" so that ")
        wish = inline(" ".join(filter(None, (rule.subject, rule.negation.lower(), "to", action))))
    benefit = inline(benefit) or "[benefit not stated]"
    return f"**User Story:** As the project's owner, I want {wish}, so that {benefit}."


def _criterion(page: HandoffPage, requirement: Requirement, marker: str) -> None:
    entry, rule, case = requirement
    if case:
        given = f"WHILE {case.given}, " if case.given else ""
        outcome = requirement.outcome("SHALL")
        page.item(inline(f"{given}{case.word} {case.trigger} THEN {outcome}."), marker)
    elif rule:
        page.item(requirement.sentence("SHALL"), marker)
    else:
        page.item(page.framed(entry, "SHALL"), marker)
        return
    page.original(entry, indent=len(marker) + 1)
