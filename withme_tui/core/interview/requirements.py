"""Deriving the numbered lines of the spec from the readings."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from withme_tui.core.interview.standalone import Group, grouped, line_of
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import tied_to
from withme_tui.core.model.requirements import Requirement
from withme_tui.core.model.statements import STRENGTHS, Statement, Strength

_LETTERS = {"requirement": "R", "exclusion": "X"}
_LONGEST_NUMBER = 6


def with_requirements(state: Interview) -> Interview:
    """Number what is new, refresh what stands, and retire what has gone."""
    return with_wordings(state, ())


def with_wordings(state: Interview, new: Sequence[Requirement]) -> Interview:
    """Let accepted wordings stand for their statements, until one of those changes.

    Several may split a statement. When one goes the others do, or half would stand for the whole.
    """
    old = [(line, _still_worded(line, state)) for line in state.numbered if line.worded_by]
    renewed = {name for line in new for name in line.statements}
    lapsed = {name for line, kept in old if not kept for name in line.statements}
    tied = tied_to(renewed | lapsed, [line.statements for line, _ in old])
    standing = [
        kept
        for _, kept in old
        if kept and renewed.isdisjoint(kept.statements)
        if kept.worded_by == "person" or tied.isdisjoint(kept.statements)
    ]
    return _with_lines(state, [*standing, *filter(None, (_still_worded(n, state) for n in new))])


def in_reading_order(state: Interview) -> list[Requirement]:
    """By number, except that the lines which a model or an agent worded are in its order."""
    places = {p.text: place for place, p in enumerate(state.proposals) if p.status == "accepted"}
    worded = [line for line in state.numbered if line.text in places]
    ordered = iter(sorted(worded, key=lambda line: places[line.text]))
    return [next(ordered) if line.text in places else line for line in state.numbered]


def _with_lines(state: Interview, worded: list[Requirement]) -> Interview:
    spoken_for = {name for line in worded for name in line.statements}
    rest = [s for s in state.live if s.role in _LETTERS and s.id not in spoken_for]
    repeats = _repeats(rest)
    repeated = {statement.id for again in repeats.values() for statement in again}
    derived = _said_once(
        [
            _line((*group, *(r for s in group for r in repeats[s.id])), line_of(group, state))
            for group in grouped([s for s in rest if s.id not in repeated])
        ]
    )
    lines = sorted([*worded, *derived], key=lambda line: int(line.statements[0][1:]))
    given = {line.id: line for line in _numbered(lines, state)}
    # A retired line keeps no text, since the person may have removed those words.
    retired = {
        old.id: old if old.retired else old.but(text="", quotes=(), worded_by=None, retired=True)
        for old in state.requirements
        if old.id not in given
    }
    every = sorted((retired | given).values(), key=lambda line: (line.id[0], line.number))
    return state.but(requirements=tuple(every))


def _repeats(statements: list[Statement]) -> dict[str, list[Statement]]:
    """By the statement that they restate, those that the person said were only repeats of it."""
    originals: dict[str, Statement] = {}
    found: dict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        first = originals.get(statement.reading.restates)
        is_alike = first and first.reading.strength == statement.reading.strength
        if first and is_alike and not statement.earlier:
            found[first.id].append(statement)
        else:
            originals[statement.id] = statement
    return found


def _line(group: Group, text: str) -> Requirement:
    wanted = [s for s in group if s.role == "requirement"]
    strengths = (s.reading.strength or "must" for s in wanted)
    return Requirement(
        id="",
        text=text,
        statements=tuple(statement.id for statement in group),
        role="requirement" if wanted else "exclusion",
        strength=min(strengths, key=STRENGTHS.index, default=None),
        subject=(wanted or group)[0].reading.subject,
    )


def _still_worded(line: Requirement, state: Interview) -> Requirement | None:
    """The line with its readings refreshed, while its accepted wording holds."""
    group = tuple(map(state.statement, line.statements))
    if tuple(s.quotation for s in group if s.status == "live") != line.quotes:
        return None
    fresh = _line(group, line.text)
    if not any(s.role == fresh.role for s in group):
        return None
    if "role" in line.pinned:
        return line
    if fresh.role != line.role:
        return None
    overruled = bool(line.id) and any(s.reading.read_by == "person" for s in group)
    pinned = () if overruled or fresh.role == "exclusion" else line.pinned
    own = {name: getattr(line, name) for name in pinned}
    return fresh.but(id=line.id, worded_by=line.worded_by, quotes=line.quotes, pinned=pinned, **own)


def _said_once(lines: list[Requirement]) -> list[Requirement]:
    """Only the same words are the same thing: "under 5" and "over 5" are very alike."""
    found: dict[tuple[str, Strength | None], Requirement] = {}
    for line in lines:
        key = (" ".join(line.text.casefold().split()).rstrip(".。!"), line.strength)
        first = found.get(key)
        found[key] = first.but(statements=first.statements + line.statements) if first else line
    return list(found.values())


def _numbered(lines: list[Requirement], state: Interview) -> list[Requirement]:
    """Each line with the number that it had, or came with, or else the next."""
    ids = _inherited(lines, state.requirements)
    used = {old.id for old in state.requirements}
    # Nobody has seen the opening answer's numbers yet, so they give way to an imported spec's.
    is_early = not state.questions_asked and not state.done
    numbers = [_imported_number(line, state) for line in lines]
    imported: set[str] = set()
    for place, number in enumerate(numbers):
        if number and number not in imported and (is_early or number not in used):
            imported.add(number)
            if is_early or place not in ids:
                ids[place] = number
    seen: set[str] = set()
    for place in sorted(ids, key=lambda n: numbers[n] != ids[n]):
        if ids[place] in seen:
            del ids[place]
        else:
            seen.add(ids[place])
    last: Counter[str] = Counter()
    for name in used | seen:
        last[name[0]] = max(last[name[0]], int(name[1:]))
    for place, line in enumerate(lines):
        if place not in ids:
            letter = _LETTERS[line.role]
            last[letter] += 1
            ids[place] = f"{letter}{last[letter]}"
    return [line.but(id=ids[place]) for place, line in enumerate(lines)]


def _inherited(lines: list[Requirement], before: Sequence[Requirement]) -> dict[int, str]:
    """By each line's place, the number of the earlier line that it shares most statements with."""
    held: dict[tuple[str, str], list[Requirement]] = defaultdict(list)
    for old in before:
        for name in old.statements:
            held[old.role, name].append(old)
    by_id = {old.id: old for old in before}
    shared = Counter(
        (place, old.id)
        for place, line in enumerate(lines)
        for name in line.statements
        for old in held[line.role, name]
    )
    claims = [
        (name != lines[place].id, by_id[name].retired, -count, by_id[name].number, place, name)
        for (place, name), count in shared.items()
    ]
    ids: dict[int, str] = {}
    taken: set[str] = set()
    for *_, place, name in sorted(claims):
        if place not in ids and name not in taken:
            ids[place] = name
            taken.add(name)
    return ids


def _imported_number(line: Requirement, state: Interview) -> str:
    for name in line.statements:
        number = state.statement(name).number
        letter, digits = number[:1], number[1:]
        if letter == _LETTERS[line.role] and digits.isdecimal() and len(digits) <= _LONGEST_NUMBER:
            return f"{letter}{int(digits)}"
    return ""
