"""The spec as Kiro's `requirements.md`, with acceptance criteria in EARS form."""

from collections.abc import Iterator

from withme_tui.core.spec.contents import Contents, Subject
from withme_tui.core.spec.ears import criterion, forbids
from withme_tui.core.spec.items import item, item_of
from withme_tui.core.spec.literal import inline
from withme_tui.core.spec.page import Page
from withme_tui.core.spec.stories import user_story

_KEYWORDS = {"must": "SHALL", "should": "SHOULD", "could": "MAY"}


def write(contents: Contents) -> str:
    page, say = Page(contents), contents.say
    page.add("# Requirements Document", "## Introduction", f"**{inline(contents.title)}**")
    page.banner()
    page.add_list(page.plain(contents.background()))
    page.section(say("motives"), page.plain(contents.loose("motive")))
    page.add("## Requirements")
    reworded: dict[str, str] = {}
    for number, subject in enumerate(contents.subjects, 1):
        page.add(f"### Requirement {number}: {inline(subject.name)}")
        page.add(f"**User Story:** {inline(user_story(subject, contents))}")
        page.add_list(_criteria(page, subject, reworded), "#### Acceptance Criteria")
    page.section(say("examples"), page.plain(contents.loose("example")))
    page.closing()
    page.sources(reworded)
    return page.text()


def _criteria(page: Page, subject: Subject, reworded: dict[str, str]) -> Iterator[str]:
    """A line that fits no EARS form stands as it was said, since forcing it could change it."""
    for number, entry in enumerate(subject.requirements, 1):
        opening, keyword = f"{number}. ", _KEYWORDS[entry.strength or "must"]
        text = criterion(entry, keyword)
        is_plain = keyword == "SHALL" and (keyword in text or forbids(entry))
        notes = [entry.id, *([] if is_plain else [keyword]), *page.remarks(entry)]
        if text and text != entry.text:
            reworded[entry.id] = entry.text
        yield item(text, opening, notes) if text else item_of(entry, opening, notes)
        yield from page.beneath(page.contents.attached(entry, "example", "motive"), len(opening))
