"""Everything that will be exported, as lines that the person can correct."""

from collections import defaultdict

from withme_tui.core.frozen import Frozen
from withme_tui.core.interview.proposals import for_read_back, previewed
from withme_tui.core.interview.requirements import in_reading_order
from withme_tui.core.interview.standalone import line_of
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Proposal
from withme_tui.core.model.requirements import Requirement
from withme_tui.core.model.statements import Author, Reader, Role, Statement, Strength, Supplement

_ROLE_ORDER: tuple[Role, ...] = (
    "requirement",
    "exclusion",
    "example",
    "background",
    "motive",
    "open",
)
_READINGS = ("reading", "rewording", "subject", "talk")


class Line(Frozen):
    """One line of the read-back."""

    id: str
    """R3, X1 or S7, for `Edit`. A line with no statements is an open question, for `Settle`."""
    text: str
    role: Role
    strength: Strength | None = None
    subject: str = ""
    statements: tuple[str, ...] = ()
    doubt: str = ""
    """Why it deserves a second look."""
    read_by: Reader = "rules"
    worded_by: Author | None = None
    supplement: Supplement | None = None
    is_talk: bool = False
    """It is shown so that the person can object, and will not be exported."""
    source: str = ""
    """The file or address that it was found in."""
    proposals: tuple[Proposal, ...] = ()
    """What a model or an agent proposed for it, and the person has yet to accept."""


def lines(state: Interview) -> list[Line]:
    """The read-back: doubtful lines first, then in the order of `in_order`."""
    return sorted(in_order(state), key=lambda line: not line.doubt)


def in_order(actual: Interview) -> list[Line]:
    """The same lines by role, with the requirements together by subject.

    Accepting the read-back accepts what is proposed, so the lines are shown as that leaves them.
    """
    state = previewed(actual)
    numbered = {name for line in state.numbered for name in line.statements}
    found = [_numbered(line, state) for line in in_reading_order(state)]
    found += [_unnumbered(s, state) for s in state.live if s.id not in numbered]
    listed = {line.id for line in found}
    found += [
        Line(id=question.id, text=question.text, role="open")
        for question in state.open_questions
        if question.id not in listed
    ]
    subjects = {name: n for n, name in enumerate(dict.fromkeys(line.subject for line in found))}
    found.sort(
        key=lambda line: (
            line.supplement not in ("title", "summary"),
            line.is_talk,
            _ROLE_ORDER.index(line.role),
            subjects[line.subject] if line.role == "requirement" else 0,
        )
    )
    return _with_proposals(found, actual)


def _numbered(line: Requirement, state: Interview) -> Line:
    said = [state.statement(name) for name in line.statements]
    # A wording that rests on a firm statement too has no need of the hedged one's doubt.
    is_doubted = not (line.worded_by and len({s.hedged for s in said}) > 1)
    return Line(
        id=line.id,
        text=line.text,
        role=line.role,
        strength=line.strength,
        subject=line.subject,
        statements=line.statements,
        doubt=next(filter(None, map(_doubt, said)), "") if is_doubted else "",
        read_by=said[0].reading.read_by,
        worded_by=line.worded_by,
        source=said[0].source,
    )


def _unnumbered(statement: Statement, state: Interview) -> Line:
    return Line(
        id=statement.id,
        text=line_of((statement,), state),
        role=statement.role,
        subject=statement.reading.subject,
        statements=(statement.id,),
        doubt=_doubt(statement),
        read_by=statement.reading.read_by,
        supplement=statement.supplement,
        is_talk=statement.reading.is_talk,
        source=statement.source,
    )


def _doubt(statement: Statement) -> str:
    return "" if statement.reading.read_by == "person" else statement.reading.doubt


def _with_proposals(found: list[Line], state: Interview) -> list[Line]:
    """Mark what is only proposed. A line that does not exist yet goes by its proposal's id."""
    waiting = for_read_back(state)
    if not waiting:
        return found
    real = {line.id for line in state.numbered} | {statement.id for statement in state.statements}
    wordings = {p.text: p for p in waiting if p.kind == "requirement" or p.adds_a_line}
    readings: dict[str, list[Proposal]] = defaultdict(list)
    for proposal in waiting:
        for name in proposal.statements if proposal.kind in _READINGS else ():
            readings[name].append(proposal)
    marked = []
    for line in found:
        own = [wordings[line.text]] if line.text in wordings else []
        own += [p for p in waiting if p.kind == "compatible" and line.id in p.settles]
        own += [proposal for name in line.statements for proposal in readings[name]]
        name = own[0].id if own and line.statements and line.id not in real else line.id
        marked.append(line.but(id=name, proposals=tuple({p.id: p for p in own}.values())))
    return marked
