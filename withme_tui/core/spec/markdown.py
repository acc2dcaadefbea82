"""The spec as Markdown, for a person to read."""

from withme_tui.core.model.dimensions import Section
from withme_tui.core.spec.literal import inline
from withme_tui.core.spec.page import Page
from withme_tui.core.spec.records import Spec

# A reader looks for these, so an empty one says that it is empty. The others are left out.
_EXPECTED: tuple[Section, ...] = ("context", "functional", "data", "non_functional", "acceptance")
_BEFORE_ASSUMPTIONS: tuple[Section, ...] = ("context", "motives", "out_of_scope", *_EXPECTED[1:])


def write(spec: Spec) -> str:
    """The whole document."""
    page = Page(spec)
    say = page.say
    page.add(f"# {inline(spec.title)}")
    page.banner()
    page.add(say("legend", spec.date))
    for section in _BEFORE_ASSUMPTIONS:
        _section(page, section)

    page.add(f"## {say('assumptions')}")
    page.facts(spec.entries("assumptions"))
    page.points(spec.assumptions)
    if not spec.assumptions and not spec.groups("assumptions"):
        page.add(say("nothing_open"))
    _section(page, "risks")

    page.add(f"## {say('open_questions')}")
    page.points(spec.open_questions, numbered=True)
    if not spec.open_questions:
        page.add(say("nothing_open"))

    page.add(f"## {say('next_steps')}")
    for number, step in enumerate(spec.next_steps, 1):
        page.item(step, f"{number}.")
    return page.text()


def _section(page: Page, section: Section) -> None:
    groups, title = page.spec.groups(section), page.say(section)
    if groups:
        page.add(f"## {title}")
    elif section in _EXPECTED:
        page.add(f"## {title}", page.say("nothing_said"))
    for group in groups:
        if len(groups) > 1 or (section in _EXPECTED and group.label != title):
            page.add(f"### {inline(group.label)}")
        page.facts(group.entries)
