"""The spec as Markdown, for a person or an agent to build from."""

from collections.abc import Iterator

from withme_tui.core.model.dimensions import Section
from withme_tui.core.spec.contents import PARTS, Contents, Entry
from withme_tui.core.spec.literal import inline
from withme_tui.core.spec.page import Page, item_of


def write(contents: Contents) -> str:
    page, say = Page(contents), contents.say
    page.add(f"# {inline(contents.title)}")
    page.banner()
    for part in PARTS:
        _part(page, part)
        if part == "context":
            page.section(say("motives"), page.plain(contents.loose("motive")))
    page.section(say("examples"), page.plain(contents.loose("example")))
    page.closing()
    page.add(f"## {say('next_steps')}", " ".join(contents.next_steps))
    page.sources()
    return page.text()


def _part(page: Page, part: Section) -> None:
    contents, title = page.contents, page.say(part)
    subjects = [subject for subject in contents.subjects if subject.part == part]
    background = contents.background() if part == "context" else []
    if subjects or background:
        page.add(f"## {title}")
    # A subject that is named like its part needs no heading of its own.
    unheaded = [entry for s in subjects if s.name == title for entry in s.requirements]
    page.add_list([*_requirements(page, unheaded), *page.plain(background)])
    for subject in subjects:
        if subject.name != title:
            page.add_list(_requirements(page, subject.requirements), f"### {inline(subject.name)}")


def _requirements(page: Page, entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        strength = [page.say(entry.strength)] if entry.strength in ("should", "could") else []
        yield item_of(entry, f"- **{entry.id}** ", [*strength, *page.remarks(entry)])
        yield from page.beneath(page.contents.attached(entry, "example", "motive"))
