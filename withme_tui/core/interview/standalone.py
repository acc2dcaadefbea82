"""Putting statements into lines that make sense with nothing around them."""

from collections.abc import Sequence
from itertools import pairwise

from withme_tui.core.interview.tidying import tidied
from withme_tui.core.interview.withdrawn import Withdrawn
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.scripts import is_unspaced
from withme_tui.core.language.sentence import read
from withme_tui.core.language.sentences import sentences
from withme_tui.core.language.verbs import DETERMINERS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import IDEA, Statement

Group = tuple[Statement, ...]

_EXCEPTIONS = ("Exception", "例外")
_COLONS = (":", "：")
_STOPS = (".", "!", "?", "。", "！", "？", "…")
_SHORT_ITEM, _SHORT_PIECE = 3, 4
_POINTS_BACK = Pattern("^ and|but|so? (that|this|those|these|they|them|それ|その|これ|この)")
_YES_OR_NO = Pattern(
    """^ (yes|yeah|yep|yup|y|sure|ok|okay|definitely|absolutely|correct|of course|please|no|nope|nah
    |n|not|never|always|はい|ええ|うん|いいえ|いや)"""
)
_CLOSED_QUESTION = Pattern(
    """^ ({condition: if|when ...} ,|... ,)? (do|does|did|is|are|was|were|can|could|may|must|shall
    |should|will|would|has|have) (it|there|you)? be? {point: _ ...} $"""
)
# However short, each feature is built and struck on its own.
_LISTS_FEATURES = Pattern("feature|requirement|scope|機能|要件", "@modal|to have|never|not? $")
_ASKS_WHAT = Pattern("何|誰|どの|どこ|どう|どん|いつ|どれ|どちら")
_NEVER_ASKED = Pattern(
    "^ what must {who: ..4} never {verb: _ ...} $", "^ what|which ..5 must never {verb: _ ...} $"
)
# Their labels would only repeat the heading above them.
_UNLABELLED_FACETS = (IDEA, "motives", "example")


def grouped(statements: Sequence[Statement]) -> list[Group]:
    """The statements that make one line together, in the order they were said."""
    groups: dict[str, list[Statement]] = {}
    home: dict[str, list[Statement]] = {}
    said = {statement.id: statement for statement in statements}
    previous: Statement | None = None
    for statement in statements:
        parent = home.get(statement.reading.about)
        if previous and _continues(previous, statement):
            group = home[previous.id]
        elif parent and _joins(said[statement.reading.about], statement):
            group = parent
        else:
            group = groups[statement.id] = []
        group.append(statement)
        home[statement.id], previous = group, statement
    return [tuple(group) for group in groups.values()]


def line_of(group: Group, state: Interview) -> str:
    """The group in the person's words, after whatever it would mean nothing without."""
    first = group[0]
    line = _opened(first, state)
    has_commas = any("," in statement.quotation for statement in group)
    for previous, statement in pairwise(group):
        if not _continues(previous, statement):
            line = _joined(line, _opened(statement, state, after=line))
        elif _is_short_item(statement) and not line.endswith(_STOPS):
            line += "、" if is_unspaced(line) else "; " if has_commas else ", "
            line += statement.quotation
        else:
            line = _joined(line, tidied(statement, opens_line=False))
    if first.reading.about and first.role == "requirement" and not first.number:
        parent = state.statement(first.reading.about)
        pointer = _POINTS_BACK.first(read(first.quotation))
        # "They" after a story is whoever it was about, whom the story would not name.
        is_unclear = first.asked or (pointer and pointer.tokens[-1].word not in ("they", "them"))
        if parent.status == "live" and is_unclear and _leans_on(parent, first):
            return f"{line} (about “{_opened(parent, state)}”)"
    return line


def lead_of(statement: Statement) -> str:
    """What the statement stands after, with its colon. Empty when it stands alone."""
    if statement.number or not (statement.lead_in or statement.asked):
        return ""
    # 1.0.0 kept a heading where it kept the question.
    is_question = any(mark in statement.asked for mark in "?？")
    heading = (statement.lead_in or ("" if is_question else statement.asked)).strip("#* ")
    if heading.endswith(_COLONS):
        return heading
    # Few labels say what a yes or a no meant. "Exceptions" does.
    is_labelled = statement.reading.about and statement.reading.label.startswith(_EXCEPTIONS)
    if is_question and not is_labelled and (point := _point_answered(statement)):
        return f"{point}:"
    if statement.role == "exclusion" or statement.general_facet in _UNLABELLED_FACETS:
        return ""
    if heading:
        forbids = statement.form == "item" and _has_denial(heading)
        return f"{heading}:" if forbids or statement.asked or _is_short_item(statement) else ""
    if is_question and statement.general_facet == "never" and _has_denial(statement.asked):
        return _prohibition(statement)
    has_own_label = any(token.text == ":" for token in read(statement.quotation).tokens[:4])
    label = statement.reading.label if statement.asked and not has_own_label else ""
    return f"{label}:" if label else ""


def _opened(statement: Statement, state: Interview, after: str = "") -> str:
    """`after` is the line so far, which the label has no need to quote again."""
    lead = lead_of(statement)
    said = tidied(statement, opens_line=not (lead or after or statement.asked))
    before, _, rest = lead.partition("“")
    quoted, _, beyond = rest.partition("”")
    if len(quoted.split()) > _SHORT_ITEM and quoted.rstrip("….").casefold() in after.casefold():
        lead = f"{before or 'For '}that{beyond}"
    if not lead or said.casefold().startswith(lead.casefold()):
        return said
    lead = Withdrawn(state).blanked(lead) if "“" in lead or "「" in lead else lead
    return lead + ("\n" if "\n" in said else "" if lead.endswith("：") else " ") + said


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
        is_short = _is_short_item(previous) and _is_short_item(statement)
        return is_short and not _LISTS_FEATURES.fits(read(lead))
    # A longer piece is a point of its own, to be tested and struck on its own.
    words = read(statement.quotation).words
    return len(words) <= _SHORT_PIECE or words[0] in ("and", "or")


def _joins(parent: Statement, statement: Statement) -> bool:
    return (
        not statement.number and _are_read_alike(parent, statement) and _leans_on(parent, statement)
    )


def _leans_on(parent: Statement, statement: Statement) -> bool:
    """A whole sentence in answer to a follow-up is about another, and still stands alone."""
    if statement.turn == parent.turn:
        return True
    points_back = _POINTS_BACK.fits(read(statement.quotation))
    return parent.facet != IDEA and (points_back or bool(statement.asked))


def _is_short_item(statement: Statement) -> bool:
    """A value such as "in progress". "Book a court" is a feature, with a line of its own."""
    is_listed = statement.form == "item" or bool(statement.lead_in)
    if not is_listed or statement.form == "code":
        return False
    words = read(statement.quotation).words
    return len(words) <= _SHORT_ITEM and DETERMINERS.isdisjoint(words[1:])


def _point_answered(statement: Statement) -> str:
    """What a yes or a no decided, as a label: "Reminders sent by text"."""
    if not _YES_OR_NO.fits(read(statement.quotation)):
        return ""
    question = read(_question_proper(statement.asked))
    if question.is_unspaced:
        return "" if _ASKS_WHAT.fits(question) else question.text.rstrip("?？").removesuffix("か")
    asks_what = question.words[:1] and question.words[0].startswith(("wh", "how"))
    found = _CLOSED_QUESTION.first(question)
    if found is None or (asks_what and not found["condition"]):
        return ""
    words = _without_examples(found["point"]).split()
    if "be" in words[:4] and "to" not in words[: words.index("be")]:
        words.remove("be")
    point = ", ".join(filter(None, (found["condition"], " ".join(words))))
    return point[:1].upper() + point[1:]


def _prohibition(statement: Statement) -> str:
    """A label such as "The originals" would lose the question's "never", and reverse the answer."""
    if read(statement.quotation).negated:
        return ""
    found = _NEVER_ASKED.first(read(_question_proper(statement.asked).partition(",")[0]))
    if found is None:
        label = statement.reading.label
        return f"{label}:" if _has_denial(label) else f"{label} (never allowed):"
    lead = " ".join(filter(None, (found["who"], "must never", found["verb"]))).removesuffix(" do")
    return f"{lead[0].upper()}{lead[1:]}:"


def _has_denial(text: str) -> bool:
    return any(token.denies for token in read(text).tokens)


def _question_proper(asked: str) -> str:
    """The question may follow a quotation, or a sentence that leads up to it."""
    return next((each for each in reversed(sentences(asked)) if each.endswith(("?", "？"))), asked)


def _without_examples(question: str) -> str:
    return question.partition(", such as")[0].partition(", so that")[0].rstrip("?")
