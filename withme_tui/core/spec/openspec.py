"""The spec as an OpenSpec capability."""

from withme_tui.core.spec.handoff import HandoffPage
from withme_tui.core.spec.literal import inline, is_block, quoted
from withme_tui.core.spec.page import preface
from withme_tui.core.spec.records import Spec
from withme_tui.core.spec.requirements import Requirement, Topic, frame, topics

# OpenSpec's own limit, which it counts in UTF-16 units.
_LONGEST_REQUIREMENT = 500
_AS_IN_SCENARIOS = "The system SHALL satisfy each statement quoted in the scenarios below."


def write(spec: Spec) -> str:
    """The whole document."""
    page = HandoffPage(spec)
    page.add(f"# {inline(spec.title)} Specification", "## Purpose")
    page.banner()
    page.add(page.say("legend", spec.date))
    page.labelled(spec.entries("context", "motives"))

    page.add("## Requirements")
    found = topics(spec)
    for topic in found:
        page.add(f"### Requirement: {inline(topic.label)}", _text(topic))
        for requirement in topic.requirements:
            _scenario(page, requirement)
    if not found:
        # OpenSpec rejects a spec with no requirement, so the gap itself is stated as one.
        page.add(
            "### Requirement: None stated yet",
            "The interview gave no firm requirement. Some MUST be agreed before work starts.",
            "#### Scenario: Work is about to start",
        )
        page.item("**WHEN** someone plans work from this spec")
        page.item("**THEN** they first replace this entry with real requirements")
    page.remainder()
    page.gaps()
    return page.text()


def _text(topic: Topic) -> str:
    text = "\n".join(map(_sentence, topic.requirements))
    fits = len(text.encode("utf-16-le")) // 2 <= _LONGEST_REQUIREMENT
    return text if fits else _AS_IN_SCENARIOS


def _sentence(requirement: Requirement) -> str:
    entry = requirement.entry
    # OpenSpec takes either word, so a "must not" can stay as it was said.
    if sentence := requirement.sentence("MUST" if "must" in entry.text.lower() else "SHALL"):
        return sentence
    if is_block(entry.text):
        return f"The system SHALL follow {entry.id}, which is quoted below."
    return f"{frame(entry, 'SHALL')} {preface(entry)}{quoted(entry.text)}"


def _scenario(page: HandoffPage, requirement: Requirement) -> None:
    entry, rule, case = requirement
    page.add(f"#### Scenario: Statement {entry.id}")
    if not case:
        page.item("**WHEN** the system is in use")
        unframed = entry.general_facet == "never" and not rule and not entry.asked
        holds = "this holds, on what must never happen" if unframed else "this holds"
        page.item(f"**THEN** {holds}: {page.fact(entry, quote=True)}")
        return
    if case.given:
        page.item(f"**GIVEN** {inline(case.given)}")
    page.item(f"**WHEN** {inline(case.trigger)}")
    page.item(f"**THEN** {inline(rule.clause('SHALL') if rule else case.outcome)}")
    page.original(entry, indent=0)
