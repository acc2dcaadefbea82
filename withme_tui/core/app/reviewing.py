"""What the person reviews, in titled groups: the read-back, their last answer, and found facts."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from withme_tui.core.app.session import Session
from withme_tui.core.app.stages import just_set_aside
from withme_tui.core.interview import read_back
from withme_tui.core.interview.proposals import for_read_back
from withme_tui.core.interview.read_back import Line
from withme_tui.core.interview.roles import foreseen
from withme_tui.core.interview.standing import caveats
from withme_tui.core.interview.summary import summarise
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.inflect import counted
from withme_tui.core.model.actions import Edit, Settle
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Decide, Proposal
from withme_tui.core.model.statements import STRENGTHS, Aside, AsideKind, Role, Supplement

Row = Line | Aside
_Item = TypeVar("_Item")

DOUBTFUL = "Check these first"
_SET_ASIDE = "Set aside, and in no spec"
_TALK = "Left out as talk"
_UNTICKED = "Probably not for the spec"
HEADINGS: Mapping[Role, str] = {
    "requirement": "Requirements",
    "exclusion": "Out of scope",
    "example": "Examples",
    "background": "Background",
    "motive": "Motives",
    "open": "Open questions",
}
_SUPPLEMENTS: Mapping[Supplement, str] = {
    "title": "Title and summary",
    "summary": "Title and summary",
    "case": "Acceptance cases",
    "sample": "Samples",
    "assumption": "Assumptions",
}
MEANINGS: Mapping[Role, str] = {
    "requirement": "a builder has to honour it",
    "exclusion": "it is not to be built",
    "example": "it illustrates a requirement",
    "background": "how things are today",
    "motive": "why it matters",
    "open": "not decided yet",
}
_READ_AS: dict[str, str] = {
    **{strength: f"a {strength}" for strength in STRENGTHS},
    "requirement": "a requirement",
    "exclusion": "out of scope",
    "example": "an example",
    "background": "background",
    "motive": "a motive",
    "open": "undecided",
    "title": "the title",
    "summary": "the summary",
    "case": "an acceptance case",
    "sample": "a sample",
    "assumption": "an assumption",
}
_ASIDES: Mapping[AsideKind, str] = {
    "remark": "a remark to the interviewer",
    "non_answer": "no answer",
    "noise": "not understood",
    "repeat": "said before",
}
_QUOTED = 200
_NAMES = {"model": "the model", "agent": "the agent", "withme": "withme", "person": "you"}


class Group(NamedTuple, Generic[_Item]):
    title: str
    rows: list[_Item]


def whole(state: Interview, checked: Collection[str] = ()) -> list[Group[Row]]:
    """The read-back. Lines of the `checked` statements stay among the doubtful ones once they
    are corrected, so that a list does not shift under someone who is working through it."""
    titled: list[tuple[str, Row]] = []
    lines = read_back.in_order(state) if checked else read_back.lines(state)
    lines.sort(key=lambda line: not _comes_first(line, checked))
    titled += [(DOUBTFUL if _comes_first(n, checked) else _heading(n), n) for n in lines]
    titled += [(_SET_ASIDE, aside) for aside in state.set_aside]
    return _grouped(titled)


def doubted(state: Interview) -> set[str]:
    """The statements of the doubtful lines."""
    return {name for line in read_back.in_order(state) if line.doubt for name in line.statements}


def so_far(state: Interview) -> list[Group[Row]]:
    """The spec's lines alone, in the order of the spec."""
    lines = read_back.in_order(state)
    return _grouped((_heading(line), line) for line in lines if not line.is_talk)


def last_answer(state: Interview) -> list[Group[Row]]:
    """What the last turn put in the spec, and what it set aside."""
    if not state.turns:
        return []
    turn = state.turns[-1]
    titled: list[tuple[str, Row]] = [(_SET_ASIDE, aside) for aside in just_set_aside(state)]
    said = {statement.id for statement in state.live if statement.turn == turn.number}
    lines = read_back.in_order(state)
    titled += [(_heading(line), line) for line in lines if said.intersection(line.statements)]
    return _grouped(titled)


def found(facts: Iterable[Fact]) -> list[Group[tuple[int, Fact]]]:
    """Facts with their numbers, by role. Those that the reader left unticked come last."""
    titles = [*HEADINGS.values(), _UNTICKED]
    titled = []
    for number, fact in enumerate(facts, 1):
        role, strength = foreseen(fact)
        read = fact.but(role=role, strength=strength if fact.ticked else None)
        titled.append((HEADINGS[role] if fact.ticked else _UNTICKED, (number, read)))
    groups = _grouped(titled)
    return sorted(groups, key=lambda group: titles.index(group.title))


def worded(fact: Fact) -> str:
    """A fact with the lead-in that belongs to it."""
    return f"{fact.lead_in} {fact.text}" if fact.lead_in.endswith((":", "：")) else fact.text


def tally(state: Interview) -> str:
    """The size of the read-back in one line."""
    lines = read_back.in_order(state)
    doubtful = sum(bool(line.doubt) for line in lines)
    questions = sum(line.role == "open" for line in lines)
    proposals = for_read_back(state)
    parts = [
        counted(sum(line.role == "requirement" for line in lines), "requirement"),
        f"{doubtful} to check" if doubtful else "",
        f"{questions} open" if questions else "",
        counted(len(proposals), "proposal") if proposals else "",
        f"{len(state.set_aside)} set aside" if state.set_aside else "",
    ]
    return " · ".join(filter(None, parts))


def verdict(state: Interview) -> str:
    """Whether a finished spec is ready to build from, and what stands in the way."""
    opening = "Ready to build from." if state.ready else "Not ready to build from."
    return " ".join([opening, *caveats(state, "en")])


def asked(state: Interview) -> str:
    """The count that was shown all along, and the larger one that the stats keep."""
    counts, total = counted(state.questions_asked, "question"), summarise(state).total_questions
    more = f" ({total} with the opening and checks)" if total > state.questions_asked else ""
    return counts + more


def proposed(line: Line, proposal: Proposal) -> str:
    """What in a line is only proposed, by whom, and what the person had said."""
    who = _NAMES[proposal.author]
    if rewords(proposal):
        return f"{who}'s wording of “{shorten(' '.join(proposal.quotes), _QUOTED)}”"
    if proposal.kind == "fact":
        return f"{who} found this"
    if proposal.adds_a_line:
        return f"{who} wrote this"
    if proposal.kind == "compatible":
        return f"{who} sees no conflict"
    if proposal.kind == "talk":
        return f"{who} reads it as talk"
    if proposal.role or proposal.strength or proposal.kind in ("requirement", "rewording"):
        return f"{who} reads it as {_READ_AS[line.strength or line.role]}"
    if proposal.subject:
        return f"{who} put it under {line.subject}"
    return f"{who} says it answers a question"


def rewords(proposal: Proposal) -> bool:
    """Whether it has other words than the person's."""
    is_wording = proposal.kind in ("requirement", "rewording")
    return is_wording and proposal.text != " ".join(proposal.quotes)


def filed(line: Line) -> str:
    """How a line was read, for where no heading says so."""
    place = f" under {line.subject}" if line.role == "requirement" and line.subject else ""
    return _TALK if line.is_talk else f"Read as {_READ_AS[line.supplement or line.role]}{place}"


def credits(state: Interview, row: Row) -> list[str]:
    """Whose a row is and how it stands, unless it is simply the person's settled words."""
    if isinstance(row, Aside):
        return [_ASIDES[row.kind]]
    # A fact that is only proposed is not in the ledger yet.
    said = [state.statement(n) for n in row.statements if int(n[1:]) <= len(state.statements)]
    disputed = {name for conflict in state.open_conflicts for name in conflict.statements}
    is_unsettled = row.role != "open" and any(s.hedged or s.id in disputed for s in said)
    is_reworded = any(s.earlier and not s.rewording for s in said)
    verb = "written" if row.supplement else "found"
    notes = [f"{verb} by {_NAMES[s.author]}" for s in said if s.author != "person"]
    notes += [f"suggested by {_NAMES[s.recommended_by]}" for s in said if s.recommended_by]
    if row.worded_by and not row.proposals:
        notes.append(f"worded by {_NAMES[row.worded_by]}")
    elif row.read_by in ("model", "agent") and not (notes or row.proposals or is_reworded):
        notes.append(f"read by {_NAMES[row.read_by]}")
    return list(dict.fromkeys(filter(None, [*notes, row.source, "unsettled" * is_unsettled])))


def is_question(state: Interview, row: Row) -> bool:
    """Whether it is answered or dismissed, rather than reworded or struck."""
    return isinstance(row, Line) and any(row.id == open.id for open in state.open_questions)


def correct(session: Session, line: Line, **changes: Any) -> None:
    """Edit a line as it is shown. One in proposed words has those accepted first."""
    name = line.id
    if wordings := [p for p in line.proposals if p.kind == "requirement" or p.adds_a_line]:
        state = session.act(Decide(proposal=wordings[0].id, accept=True))
        name = next((n.id for n in read_back.in_order(state) if n.text == line.text), name)
    session.act(Edit(statement=name, **changes))


def strike(session: Session, line: Line) -> None:
    """Take a line out. A question is dismissed, and a line that is only proposed declined."""
    if added := [p for p in line.proposals if p.adds_a_line or p.kind == "compatible"]:
        session.act(Decide(proposal=added[0].id, accept=False))
    elif is_question(session.state, line):
        session.act(Settle(question=line.id))
    else:
        correct(session, line, text="")


def subjects(state: Interview) -> list[str]:
    return list(dict.fromkeys(line.subject for line in state.numbered if line.subject))


def _comes_first(line: Line, checked: Collection[str]) -> bool:
    return bool(line.doubt) or any(name in checked for name in line.statements)


def _heading(line: Line) -> str:
    if line.is_talk:
        return _TALK
    if line.supplement:
        return _SUPPLEMENTS[line.supplement]
    if line.role != "requirement" or not line.subject:
        return HEADINGS[line.role]
    # Requirements under a subject called "Background" must not pass for background.
    return f"Requirements: {line.subject}" if line.subject in HEADINGS.values() else line.subject


def _grouped(titled: Iterable[tuple[str, _Item]]) -> list[Group[_Item]]:
    groups: dict[str, list[_Item]] = {}
    for title, item in titled:
        groups.setdefault(title, []).append(item)
    return [Group(title, rows) for title, rows in groups.items()]
