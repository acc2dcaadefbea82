"""The spec as an OpenSpec change: a proposal, and deltas against what is built already."""

from collections.abc import Iterator
from itertools import accumulate

from withme_tui.core.spec.contents import Contents, Entry, Subject
from withme_tui.core.spec.deltas import Block, Built, Deltas, deltas
from withme_tui.core.spec.ears import ability_in, case_of, forbids
from withme_tui.core.spec.items import item_of
from withme_tui.core.spec.literal import inline
from withme_tui.core.spec.page import Page

# OpenSpec's own limits, which it counts in UTF-16 units.
_LONGEST_REQUIREMENT = 500
_SHORTEST_WHY, _LONGEST_WHY = 50, 1000
# OpenSpec rejects a requirement with no SHALL in it, so a weaker line says what is binding.
_KEYWORDS = {
    "must": "SHALL",
    "should": "SHOULD: leaving it out SHALL need a reason",
    "could": "MAY: a release SHALL NOT wait for it",
}
_BINDING = "SHALL NOT be broken"
_NONE_YET = Block(
    "None stated yet",
    "_Requirements MUST be agreed before work starts._",
    {"Review": "- **WHEN** work is planned\n- **THEN** real requirements replace this one"},
)


def changes(contents: Contents, built: Built) -> Deltas:
    page = Page(contents)
    wanted = [block for subject in contents.subjects for block in _blocks(page, subject)]
    return deltas(wanted or ([] if built.blocks else [_NONE_YET]), built, contents.state)


def write(contents: Contents) -> str:
    """Both files as one text, for when there is no project to put them in."""
    found, page = changes(contents, Built()), Page(contents)
    _proposal(page, found)
    _spec(page, found, is_new=True)
    return page.text()


def proposal(contents: Contents, found: Deltas) -> str:
    page = Page(contents)
    _proposal(page, found)
    return page.text()


def spec(contents: Contents, found: Deltas, *, is_new: bool) -> str:
    page = Page(contents)
    _spec(page, found, is_new=is_new)
    return page.text()


def _proposal(page: Page, found: Deltas) -> None:
    contents, say = page.contents, page.say
    page.add(f"# {inline(contents.title)}")
    page.banner()
    background = [*page.plain(contents.background())]
    ends = accumulate(_length(line) + 1 for line in background)
    fitting = sum(end <= _LONGEST_WHY - 2 * _SHORTEST_WHY for end in ends)
    why, rest = background[:fitting], background[fitting:]
    is_short = _length("\n".join(why)) < _SHORTEST_WHY
    page.add(
        "## Why", f"_Asked for in the withme interview of {contents.date}, as below._" * is_short
    )
    page.add_list(why)
    page.section("Background", rest)
    page.section(say("motives"), page.plain(contents.loose("motive")))
    page.section(
        "What Changes",
        [
            *(f"- Add {_summary(block)}" for block in found.added),
            *(f"- Change {_summary(block)}" for block in found.modified),
            *(f"- Remove {name}" for name in found.removed),
        ],
    )
    page.section(say("examples"), page.plain(contents.loose("example")))
    page.closing()
    page.sources()


def _summary(block: Block) -> str:
    return f"{block.name}: {', '.join(block.numbers)}" if block.numbers else block.name


def _spec(page: Page, found: Deltas, *, is_new: bool) -> None:
    contents = page.contents
    if is_new:
        purpose = (
            f"What “{inline(contents.title)}” has to do, from the interview of {contents.date}."
        )
        page.add("## Purpose", f"_{purpose}_")
    for verb, blocks in (("ADDED", found.added), ("MODIFIED", found.modified)):
        page.add_list(["\n\n".join(block.text for block in blocks)], f"## {verb} Requirements")
    reason = "**Reason**: Withdrawn, or restated under another name, in the interview."
    removed = "\n\n".join(f"### Requirement: {name}\n\n{reason}" for name in found.removed)
    page.add_list([removed], "## REMOVED Requirements")


def _blocks(page: Page, subject: Subject) -> Iterator[Block]:
    """A subject is one requirement, or several where it would be too long."""
    batch: list[Entry] = []
    for entry in subject.requirements:
        if batch and _length(_body(page, [*batch, entry])) > _LONGEST_REQUIREMENT:
            yield _block(page, subject.name, batch)
            batch = []
        batch.append(entry)
    yield _block(page, subject.name, batch)


def _block(page: Page, name: str, entries: list[Entry]) -> Block:
    body, scenarios = _body(page, entries), dict(_scenarios(page, entries))
    if _length(body) > _LONGEST_REQUIREMENT:
        scenarios["In full"] = body
        body = f"_{entries[0].id} SHALL be read in full below._"
    elif not scenarios:
        names = ", ".join(entry.id for entry in entries)
        outcome = "it is met" if len(entries) == 1 else "each is met"
        outcome += "" if all(entry.strength == "must" for entry in entries) else ", if binding"
        scenarios["Review"] = (
            f"- **WHEN** the work is checked against {names}\n- **THEN** {outcome}"
        )
    return Block(inline(name), body, scenarios, tuple(entry.text for entry in entries))


def _body(page: Page, entries: list[Entry]) -> str:
    lines = []
    for entry in entries:
        keyword = _KEYWORDS[entry.strength or "must"]
        keyword = _BINDING if keyword == "SHALL" and forbids(entry) else keyword
        lines.append(item_of(entry, "- ", [entry.id, keyword, *page.remarks(entry)]))
        lines += page.beneath(page.contents.attached(entry, "motive"))
    return "\n".join(lines)


def _scenarios(page: Page, entries: list[Entry]) -> Iterator[tuple[str, str]]:
    for entry in entries:
        # A scenario is a test to pass, which an optional line must not become.
        if entry.strength != "could" and (steps := _steps(entry) or _attempt(entry)):
            yield entry.id, steps
        for example in page.contents.attached(entry, "example"):
            yield f"Example {example.id} of {entry.id}", _steps(example) or item_of(example)


def _steps(entry: Entry) -> str:
    if (case := case_of(entry)) is None:
        return ""
    given, when = (case.state, case.trigger) if case.trigger else ("", case.state)
    steps = {"GIVEN": given, "WHEN": when, "THEN": case.outcome}
    return "\n".join(f"- **{word}** {inline(text)}" for word, text in steps.items() if text)


def _attempt(entry: Entry) -> str:
    ability = ability_in(entry)
    if ability is None:
        return ""
    if ability.who.startswith("only "):
        attempt = f"anyone but {ability.who.removeprefix('only ')} tries to {ability.action}"
        return f"- **WHEN** {inline(attempt)}\n- **THEN** they cannot"
    attempt = f"{ability.who} {'try' if ability.is_plural else 'tries'} to {ability.action}"
    return f"- **WHEN** {inline(attempt)}\n- **THEN** they can"


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2
