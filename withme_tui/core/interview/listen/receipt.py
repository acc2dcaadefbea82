"""One line on how the last answer was read, so that a wrong guess is seen at once."""

from itertools import groupby

from withme_tui.core.interview import phrases
from withme_tui.core.language.clean import shorten
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Aside, Statement

_MOST_READINGS, _ASIDE_LENGTH = 3, 32


def last_heard(state: Interview) -> tuple[list[Statement], list[Aside]]:
    """What the last turn added that still stands."""
    if not state.turns:
        return [], []
    turn = state.turns[-1]
    said = (state.statement(name) for name in turn.statements)
    aside = [aside for aside in state.set_aside if aside.turn == turn.number]
    return [statement for statement in said if statement.status == "live"], aside


def receipt(state: Interview) -> str:
    """As in: Read as R4 must (Bookings), S5 background. Set aside: A1 “thanks”."""
    language = state.language
    statements, asides = last_heard(state)
    # The words that took a suggestion were acted on, and need no mention.
    is_taken = any(statement.recommended_by for statement in statements)
    asides = asides[is_taken and bool(asides) and asides[0].kind == "remark" :]
    numbers = {name: line.id for line in state.numbered for name in line.statements}
    statements = list({numbers.get(s.id, s.id): s for s in reversed(statements)}.values())[::-1]
    runs = [
        (reading, [numbers.get(s.id, s.id) for s in run])
        for reading, run in groupby(statements, lambda s: _described(s, language))
    ]
    readings = [f"{_span(ids)} {reading}" for reading, ids in runs[:_MOST_READINGS]]
    if more := sum(len(ids) for _, ids in runs[_MOST_READINGS:]):
        readings.append(phrases.AND_MORE.said(language, count=more))
    parts = [phrases.READ_AS.said(language, readings=", ".join(readings))] if readings else []
    if asides:
        quoted = shorten(" ".join(aside.text for aside in asides), _ASIDE_LENGTH)
        ids = _span([aside.id for aside in asides])
        parts.append(phrases.SET_ASIDE.said(language, ids=ids, text=quoted))
    return " ".join(parts)


def _described(statement: Statement, language: str) -> str:
    reading = statement.reading
    taken = phrases.read_as(reading.role, reading.strength, language)
    subject = (reading.subject or reading.label) if reading.role == "requirement" else ""
    notes = [note for note in (subject, reading.doubt and phrases.UNSURE.said(language)) if note]
    return f"{taken} ({', '.join(notes)})" if notes else taken


def _span(ids: list[str]) -> str:
    """An answer may join an older line, so its numbers need not run on.

    >>> _span(["R3", "R4", "R5"]), _span(["R26", "R9"])
    ('R3–R5', 'R26 + R9')
    """
    runs = groupby(enumerate(ids), lambda pair: (pair[1][0], int(pair[1][1:]) - pair[0]))
    names = ([name for _, name in run] for _, run in runs)
    return " + ".join(run[0] if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in names)
