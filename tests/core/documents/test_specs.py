from pathlib import Path

import pytest

from withme_tui.core.documents.files import read_document
from withme_tui.core.documents.passages import passages_in

HERE = Path(__file__).parent


def required(facts):
    wanted = (fact for fact in facts if fact.ticked and fact.role in (None, "requirement"))
    return [(fact.number, fact.strength, fact.subject, fact.text) for fact in wanted]


def of_role(facts, role):
    return [fact.text for fact in facts if fact.ticked and fact.role == role]


def test_of_a_spec_kit_file_only_the_numbered_lines_are_requirements():
    facts = read_document(HERE / "spec_kit.md").facts
    assert required(facts) == [
        ("R1", "must", "Albums", "System MUST allow users to create albums"),
        ("R2", "must", "Albums", "System MUST support these formats: JPEG; PNG"),
        ("R3", "must", "Albums", "Albums MUST NOT be nested. Users MAY rename them."),
        ("R4", "should", "Sharing", "System SHOULD export via (to be decided)"),
        ("R5", "could", "Sharing", "Users MAY print an album"),
        ("R6", "must", "", "Pages MUST load in 2 s"),
    ]
    assert of_role(facts, "open") == [
        "What happens when a photo is corrupt?",
        "System SHOULD export via… which format?",
    ]
    assert of_role(facts, "exclusion") == ["Video"]
    assert "Given an album, When it is dragged, Then the order is saved." in of_role(
        facts, "example"
    )


def test_a_pasted_spec_gives_what_its_file_does():
    path = HERE / "spec_kit.md"
    assert required(passages_in(path.read_text("utf-8"))) == required(read_document(path).facts)


KIRO = """\
# Requirements Document

## Introduction
Customers can rate products.

## Requirements
### Requirement 1
**User Story:** As a customer, I want to write reviews, so that I can share my view.

#### Acceptance Criteria
1. THE Shop SHALL show:
   - the rating
   - the date
2. WHERE photos are on, the system SHOULD accept 3

### Requirement 2: Moderation
**Acceptance Criteria:**

2.1 WHEN a review is hidden THEN the system SHALL NOT show it
2.2 IF it is hidden THEN the system shall email the author
"""


def test_kiro_criteria_are_the_requirements_and_stories_their_reasons(document):
    facts = document("requirements.md", KIRO).facts
    assert required(facts) == [
        ("R1", "must", "", "THE Shop SHALL show: the rating; the date"),
        ("R2", "should", "", "WHERE photos are on, the system SHOULD accept 3"),
        ("R3", "must", "Moderation", "WHEN a review is hidden THEN the system SHALL NOT show it"),
        ("R4", "must", "Moderation", "IF it is hidden THEN the system shall email the author"),
    ]
    assert len(of_role(facts, "motive")) == 1


OPENSPEC = """\
## ADDED Requirements
### Requirement: Second factor
The system MUST ask for a code.
It supports:
- TOTP
- SMS

#### Scenario: Login
- **WHEN** they sign in
- **THEN** the system SHALL ask

## REMOVED Requirements
### Requirement: Remember me
**Reason**: Replaced
"""


def test_an_openspec_requirement_is_one_line_with_its_scenarios(document):
    facts = document("spec.md", OPENSPEC).facts
    assert required(facts) == [
        ("R1", "must", "Second factor", "The system MUST ask for a code. It supports: TOTP; SMS")
    ]
    assert (facts[1].text, facts[1].about) == (
        "Login: When they sign in, then the system SHALL ask",
        0,
    )
    assert of_role(facts, "exclusion") == ["Remember me"]


def test_an_ordinary_brief_with_some_ids_keeps_its_other_lines(document):
    facts = document("prd.md", "## Search\n- FR-12: Users can search.\n- Results are paged.").facts
    assert [(number, text) for number, *_, text in required(facts)] == [
        ("R12", "Users can search."),
        ("", "Results are paged."),
    ]


@pytest.mark.parametrize("path", sorted((HERE / "first_release").iterdir()), ids=lambda p: p.name)
def test_a_spec_from_the_first_release_comes_in_once_and_without_its_tags(path):
    facts = [fact for fact in read_document(path).facts if fact.ticked]
    wanted = " ".join(text for *_, text in required(facts))
    said = ("a reminder 24 hours", "kept for 8 years", "after 8 pm", "the first one wins")
    assert [wanted.count(words) for words in said] == [1, 1, 1, 1]
    assert not [fact for fact in facts if "turn " in fact.text or "Ready" in fact.text]
    assert of_role(facts, "exclusion") == ["No online payments."]
    assert len(of_role(facts, "open")) == 4
