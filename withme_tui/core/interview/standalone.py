"""Putting statements into lines that make sense with nothing around them."""

from collections.abc import Sequence
from itertools import pairwise

from withme_tui.core.language.words import count_words, is_unspaced, words
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import IDEA, Statement

Group = tuple[Statement, ...]

_COLONS = (":", "：")
_STOPS = (".", "!", "?", "。", "！", "？", "…")
_SHORT_ITEM = 3
_DETERMINERS = frozenset("a an the my our their his her its your".split())
_POINTERS = frozenset("that this those these they them then それ その これ この".split())
_YES_OR_NO = frozenset(
    "yes yeah yep yup y sure ok okay definitely absolutely correct no nope nah n not never always"
    " はい ええ うん いいえ いや".split()
)
_AUXILIARIES = frozenset(
    "do does did is are was were can could may might must shall should will would has have".split()
)
_EMPTY_SUBJECTS = frozenset("it there you".split())


def grouped(statements: Sequence[Statement]) -> list[Group]:
    """The statements that make one line together, in the order they were said."""
    groups: dict[str, list[Statement]] = {}
    home: dict[str, list[Statement]] = {}
    previous: Statement | None = None
    for statement in statements:
        parent = home.get(statement.reading.about)
        if previous and _continues(previous, statement):
            group = home[previous.id]
        elif parent and _joins(parent[0], statement):
            group = parent
        else:
            group = groups[statement.id] = []
        group.append(statement)
        home[statement.id], previous = group, statement
    return [tuple(group) for group in groups.values()]


def line_of(group: Group, state: Interview) -> str:
    """The group in the person's words, after whatever it would mean nothing without."""
    first = group[0]
    line = _opened(first)
    has_commas = any("," in statement.quotation for statement in group)
    for previous, statement in pairwise(group):
        if not _continues(previous, statement):
            line = _joined(line, _opened(statement))
        elif _is_short_item(statement) and not line.endswith(_STOPS):
            line += "、" if is_unspaced(line) else "; " if has_commas else ", "
            line += statement.quotation
        else:
            line = _joined(line, statement.quotation)
    if first.reading.about and first.role == "requirement" and not first.number:
        parent = state.statement(first.reading.about)
        if parent.status == "live" and _leans_on(parent, first):
            return f"{line} (← “{_opened(parent)}”)"
    return line


def lead_of(statement: Statement) -> str:
    """What the statement stands after, with its colon. Empty when it stands alone."""
    if statement.number:
        return ""
    # 1.0.0 kept a heading where it kept the question.
    is_question = any(mark in statement.asked for mark in "?？")
    heading = statement.lead_in or ("" if is_question else statement.asked)
    heading = heading.strip("#*_ ")
    if heading.endswith(_COLONS):
        return heading
    if is_question and (point := _point_answered(statement)):
        return f"{point}:"
    if statement.role == "exclusion" or statement.facet == IDEA:
        return ""
    if statement.lead_in:
        return f"{heading}:" if _is_short_item(statement) else ""
    label = statement.reading.label if statement.asked else ""
    return f"{label}:" if label else ""


def _opened(statement: Statement) -> str:
    lead = lead_of(statement)
    gap = "\n" if "\n" in statement.quotation else "" if lead.endswith("：") else " "
    return f"{lead}{gap}{statement.quotation}" if lead else statement.quotation


def _joined(line: str, more: str) -> str:
    if "\n" in line or "\n" in more:
        return f"{line}\n{more}"
    if is_unspaced(line[-2:]):
        return line + more if line.endswith(_STOPS) else f"{line}。{more}"
    return f"{line} {more}" if line.endswith((*_STOPS, *_COLONS, ",", ";")) else f"{line}. {more}"


def _are_read_alike(one: Statement, other: Statement) -> bool:
    """A line has one role, one strength and one heading."""
    was_moved = "person" in (one.reading.read_by, other.reading.read_by)
    return (one.role, one.reading.strength) == (other.role, other.reading.strength) and (
        not was_moved or one.reading.subject == other.reading.subject
    )


def _continues(previous: Statement, statement: Statement) -> bool:
    """Whether the two are parts of one imported line, one short list or one short answer."""
    place = (statement.turn, statement.source, statement.lead_in, statement.number)
    if place != (previous.turn, previous.source, previous.lead_in, previous.number):
        return False
    if not _are_read_alike(previous, statement):
        return False
    if statement.number:
        return True
    lead = lead_of(statement)
    if not lead or lead != lead_of(previous):
        return False
    if "item" in (previous.form, statement.form) or statement.lead_in:
        return _is_short_item(previous) and _is_short_item(statement)
    return True


def _joins(parent: Statement, statement: Statement) -> bool:
    return (
        not statement.number and _are_read_alike(parent, statement) and _leans_on(parent, statement)
    )


def _leans_on(parent: Statement, statement: Statement) -> bool:
    """A whole sentence in answer to a follow-up is about another, and still stands alone."""
    if statement.turn == parent.turn:
        return True
    points_back = not _POINTERS.isdisjoint(words(statement.quotation)[:1])
    return parent.facet != IDEA and (points_back or bool(statement.asked))


def _is_short_item(statement: Statement) -> bool:
    """A value such as "in progress". "Book a court" is a feature, with a line of its own."""
    is_listed = statement.form == "item" or bool(statement.lead_in)
    if not is_listed or statement.form == "code" or count_words(statement.quotation) > _SHORT_ITEM:
        return False
    return _DETERMINERS.isdisjoint(words(statement.quotation)[1:])


def _point_answered(statement: Statement) -> str:
    """What a yes or a no decided, as a label: "Reminders sent by text"."""
    if _YES_OR_NO.isdisjoint(words(statement.quotation)[:1]):
        return ""
    if is_unspaced(statement.asked):
        question = statement.asked.rstrip("?？")
        is_open = any(
            word in question for word in ("何", "誰", "どの", "どこ", "どう", "どん", "いつ")
        )
        return "" if is_open else question.removesuffix("か")
    # The question proper may follow a quotation or a sentence that leads up to it.
    asked = statement.asked.rpartition("?")[0].split()
    starts = (
        n
        for n, word in enumerate(asked)
        if word.lower() in _AUXILIARIES and (n == 0 or asked[n - 1][-1] in ".,:”?")
    )
    if (start := next(starts, None)) is None:
        return ""
    rest = asked[start + 1 :]
    rest = rest[1:] if rest and rest[0] in _EMPTY_SUBJECTS else rest
    if "be" in rest[:4] and "to" not in rest[: rest.index("be")]:
        rest.remove("be")
    condition = asked[:start] if start and asked[start - 1].endswith(",") else []
    point = " ".join([*condition, *rest])
    return point[:1].upper() + point[1:]
