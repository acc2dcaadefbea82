"""The spec as Markdown, for a person or an agent to build from."""

from collections.abc import Iterator

from withme_tui.core.language.words import count_words
from withme_tui.core.model.dimensions import Section
from withme_tui.core.spec.contents import PARTS, Contents, Entry
from withme_tui.core.spec.items import item, item_of
from withme_tui.core.spec.literal import inline
from withme_tui.core.spec.page import Page

# A spec much longer than what was said is mostly withme's own words.
_MOST_WORDS_PER_WORD_SAID = 1.5
# With less said than this, the questions are the most useful part of the page.
_FEWEST_WORDS_SAID = 100


def write(contents: Contents) -> str:
    page, say = Page(contents), contents.say
    page.add(f"# {inline(contents.title)}")
    page.banner()
    for part in PARTS:
        _part(page, part)
        if part == "context":
            page.section(say("motives"), page.plain(contents.loose("motive")))
    page.section(say("examples"), page.plain(_said(contents.loose("example"))))
    page.limits()
    ending = (f"## {say('next_steps')}", " ".join(contents.next_steps))
    written = page.words + count_words(" ".join((say("open_questions"), *ending)))
    page.section(say("open_questions"), _open_questions(page, written))
    page.add(*ending)
    page.sources()
    return page.text()


def _part(page: Page, part: Section) -> None:
    contents, title = page.contents, page.say(part)
    subjects = [subject for subject in contents.subjects if subject.part == part]
    background = contents.background() if part == "context" else []
    cases = [e for e in contents.entries if e.supplement == "case" and part == "acceptance"]
    if subjects or background or cases:
        page.add(f"## {title}")
    # A subject that is named like its part needs no heading of its own.
    unheaded = [entry for s in subjects if s.name == title for entry in s.requirements]
    page.add_list([*_requirements(page, unheaded), *page.plain(background), *_cases(page, cases)])
    for subject in subjects:
        if subject.name != title:
            page.add_list(_requirements(page, subject.requirements), f"### {inline(subject.name)}")


def _requirements(page: Page, entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        strength = [page.say(entry.strength)] if entry.strength in ("should", "could") else []
        yield item_of(entry, f"- **{entry.id}** ", [*strength, *page.remarks(entry)])
        yield from page.beneath(
            _said(page.contents.attached(entry, "example", "motive", "background"))
        )


def _said(entries: list[Entry]) -> list[Entry]:
    """Worked cases stand together, under the acceptance criteria."""
    return [entry for entry in entries if entry.supplement != "case"]


def _cases(page: Page, cases: list[Entry]) -> Iterator[str]:
    for case in cases:
        numbers = ", ".join(page.contents.checked_by(case))
        yield item_of(case, "- ", [page.say("checks", numbers)] * bool(numbers))


def _open_questions(page: Page, written: int) -> list[str]:
    """Where there is no room, withme's stock questions are only named, the least pressing first."""
    contents, state = page.contents, page.contents.state
    said = sum(count_words(turn.answer) for turn in state.turns)
    said += sum(count_words(statement.text) for statement in state.live if statement.source)
    labels = {facet.id: facet.label for facet in state.facets}
    asked, named = list(contents.open_questions), list[str]()
    stock = [question for question in asked if question.id in labels]

    def listed() -> list[str]:
        return [*page.plain(asked), *[item(page.say("undecided", "; ".join(named)))] * bool(named)]

    room = said * _MOST_WORDS_PER_WORD_SAID - written
    while stock and said >= _FEWEST_WORDS_SAID and count_words("\n".join(listed())) > room:
        asked.remove(question := stock.pop())
        named.insert(0, labels[question.id])
    return listed()
