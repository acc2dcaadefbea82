"""Where each line came from, and the person's words wherever the page has others."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from withme_tui.core.interview.omissions import abridged
from withme_tui.core.model.statements import Statement
from withme_tui.core.spec.contents import Contents, Entry
from withme_tui.core.spec.items import item, item_of
from withme_tui.core.spec.literal import code, inline


def source_rows(contents: Contents) -> list[str]:
    say = contents.say
    shown: dict[str, list[Entry]] = defaultdict(list)
    for entry in contents.entries:
        for statement in entry.statements:
            shown[statement.id].append(entry)
    as_said: dict[int, list[str]] = defaultdict(list)
    as_corrected: dict[int, list[str]] = defaultdict(list)
    found: dict[str, list[str]] = defaultdict(list)
    changed: list[tuple[Statement, list[str]]] = []
    for statement in (s for s in contents.state.live if not (s.supplement or s.reading.is_talk)):
        lines = shown[statement.id]
        numbers = [line.id for line in lines if line.is_numbered]
        if statement.author != "person":
            found[f"{_place(statement, contents)}: {say('found', say(statement.author))}"] += []
        # These words were never the person's, and `_recommendations` gives their turn.
        if statement.recommended_by and numbers:
            continue
        if not any(_stands_in(statement.text, line) for line in lines):
            if text := abridged(statement.text, _omitted(statement, lines, contents)):
                changed.append((statement.but(text=text), numbers))
        elif numbers and statement.source:
            found[f"{inline(statement.source)}: "] += numbers
        elif numbers:
            (as_corrected if statement.earlier else as_said)[statement.turn] += numbers
    return [
        *_credits(contents),
        *_recommendations(contents),
        *[f"- {say('as_said', _with_turns(as_said))}"] * bool(as_said),
        *[f"- {say('as_corrected', _with_turns(as_corrected))}"] * bool(as_corrected),
        *(f"- {row}{_listed(numbers)}" for row, numbers in found.items()),
        *_originals(changed, contents),
    ]


def _recommendations(contents: Contents) -> Iterator[str]:
    taken: dict[tuple[str, str], list[str]] = defaultdict(list)
    for entry in contents.entries:
        if entry.is_numbered and (author := entry.recommended_by):
            turns = [str(s.turn) for s in entry.statements if s.recommended_by]
            how = "taken" if len(turns) == len(entry.statements) else "partly_taken"
            taken[how, author].append(f"{entry.id} ({_listed(turns)})")
    for (how, name), lines in sorted(taken.items(), reverse=True):
        yield f"- {contents.say(how, contents.say(name))}: {'; '.join(lines)}"


def _omitted(statement: Statement, lines: list[Entry], contents: Contents) -> list[str]:
    """Talk that the person agreed to leave out stays in the JSON export alone."""
    shown = {line.text for line in lines if line.worded_by} | {statement.rewording}
    accepted = (p for p in contents.state.proposals if p.status == "accepted" and p.text in shown)
    return [words for p in accepted if statement.id in p.statements for words in p.omits]


def _credits(contents: Contents) -> Iterator[str]:
    say = contents.say
    numbers = [entry.id for entry in contents.entries if entry.is_numbered]
    worded: dict[str, list[str]] = defaultdict(list)
    written: dict[str, list[str]] = defaultdict(list)
    for entry in contents.entries:
        if entry.reworded_by:
            worded[entry.reworded_by].append(entry.id)
        if entry.supplement and (author := entry.statements[0].author) != "person":
            written[author].append(entry.supplement)
    for name, own in worded.items():
        lines = say("every_line") if own == numbers and len(own) > 1 else _listed(own)
        credit = say("corrected") if name == "person" else say("worded", say(name))
        yield f"- {credit}: {lines}"
    for name, kinds in written.items():
        yield f"- {say('written', say(name))}: {say.names(dict.fromkeys(kinds))}"


def _originals(changed: list[tuple[Statement, list[str]]], contents: Contents) -> Iterator[str]:
    """An answer takes one row. Each statement is whole, so that a search of the file finds it."""

    def row_of(pair: tuple[Statement, list[str]]) -> int | str:
        statement = pair[0]
        is_apart = statement.source or statement.recommended_by or "\n" in statement.text
        return statement.id if is_apart else statement.turn

    for _, run in groupby(sorted(changed, key=lambda pair: pair[0].turn), row_of):
        said, numbers = zip(*run, strict=True)
        place, cited = _place(said[0], contents), _listed([n for own in numbers for n in own])
        opening = f"- {place} ({cited}): " if cited else f"- {place}: "
        if "\n" in said[0].text:
            yield item(said[0].text, opening, is_code=True)
        else:
            words = " ".join(statement.text for statement in said)
            yield opening + (words if inline(words, opens_line=False) == words else code(words))


def _place(statement: Statement, contents: Contents) -> str:
    say, by = contents.say, statement.recommended_by
    place = inline(statement.source) or say("turn", statement.turn)
    return f"{place}, {say('recommended', say(by))}" if by else place


def _with_turns(numbers: dict[int, list[str]]) -> str:
    return "; ".join(f"{_listed(own)} ({turn})" for turn, own in numbers.items())


def _listed(numbers: list[str]) -> str:
    return ", ".join(dict.fromkeys(numbers))


def _stands_in(text: str, entry: Entry) -> bool:
    return not entry.reworded_by and text in (entry.text if "\n" in text else item_of(entry))
