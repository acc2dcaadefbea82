"""What accepting a proposal does. Until then it changes nothing."""

from collections import Counter
from collections.abc import Sequence

from withme_tui.core.interview.gauges import with_uncertainties
from withme_tui.core.interview.omissions import was_only_politeness
from withme_tui.core.interview.phrases import Phrase, read_as
from withme_tui.core.interview.readiness import is_told
from withme_tui.core.interview.requirements import with_wordings
from withme_tui.core.interview.subjects import can_head_requirements
from withme_tui.core.interview.supplements import with_supplement
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Proposal, with_siblings
from withme_tui.core.model.requirements import Requirement
from withme_tui.core.model.statements import SUPPLEMENTS, Reading, Statement

# A wording is checked against a role, and a subject is the last word on where a line goes.
_ORDER = (
    "fact",
    "talk",
    "reading",
    "rewording",
    "requirement",
    "subject",
    "irrelevant",
    "compatible",
    *SUPPLEMENTS,
)
_MOVED = Phrase(
    "I had it as “{old}”. Is this right?",
    "私は「{old}」と読み取りました。提案のとおりでよいですか？",
)
_IRRELEVANT = Phrase("Dropped as irrelevant: {question}", "対象外として除きます：{question}")
_BOTH_HOLD = Phrase(
    "Taken to hold together: “{one}” and “{other}”", "両立するものとします：「{one}」と「{other}」"
)


def accept_all(state: Interview, world: Surroundings) -> Interview:
    """Accepting the read-back accepts what it showed. The caller refreshes what follows."""
    return accepted(state, for_read_back(state))


def for_read_back(state: Interview) -> list[Proposal]:
    return [proposal for proposal in state.open_proposals if proposal.kind in _ORDER]


def previewed(state: Interview) -> Interview:
    """The interview as `accept_all` would leave it, with a doubt on each line that would move."""
    if not (waiting := for_read_back(state)):
        return state
    closing = {name: proposal for proposal in waiting for name in proposal.settles}
    points = tuple(
        point.but(text=text)
        for point in state.open_questions
        if (text := _as_closed(point.text, closing.get(point.id), state.language))
    )
    after, language = with_uncertainties(accepted(state, waiting)), state.language
    # A dimension may have been thin only because of a pair that is now taken to hold.
    told = [name for name in DIMENSIONS if is_told(after, name) and name not in closing]
    after = after.but(open_questions=tuple(point for point in points if point.id not in told))
    return after.revised(
        *(
            new.reread(doubt=_MOVED.said(language, old=read_as(old.role, None, language)))
            for old, new in zip(state.statements, after.statements, strict=False)
            if old.role != new.role and {old.role, new.role} & {"requirement", "exclusion"}
            if not new.reading.is_talk
            # The rules had wondered whether it was something to build.
            if not (old.role in ("background", "motive") and old.reading.doubt)
        )
    )


def _as_closed(question: str, proposal: Proposal | None, language: str) -> str:
    """An answered point just goes. The person is told of one that is closed with no answer."""
    if proposal is None:
        return question
    if proposal.kind == "compatible":
        one, other = (quote.rstrip(".。") for quote in proposal.quotes)
        return _BOTH_HOLD.said(language, one=one, other=other)
    return _IRRELEVANT.said(language, question=question) if proposal.kind == "irrelevant" else ""


def accepted(state: Interview, proposals: Sequence[Proposal]) -> Interview:
    if not proposals:
        return state
    ordered = sorted(proposals, key=lambda proposal: _ORDER.index(proposal.kind))
    irrelevant = (name for p in ordered if p.kind == "irrelevant" for name in p.settles)
    state = state.but(dismissed=tuple(dict.fromkeys((*state.dismissed, *irrelevant))))
    wordings = [proposal for proposal in ordered if proposal.kind == "requirement"]
    # A statement that asks for one thing and rules out another is read as a requirement.
    asking = {name for p in wordings if p.role == "requirement" for name in p.statements}
    for proposal in ordered:
        if proposal.role == "exclusion":
            proposal = proposal.but(statements=tuple(set(proposal.statements) - asking))
        state = _with_accepted(state, proposal)
    # "Card payments" must not stand as a requirement because the person has since changed its role.
    unfit = [
        wording
        for wording in wordings
        if any(
            state.statement(name).role != ("requirement" if name in asking else wording.role)
            for name in wording.statements
        )
    ]
    broken = with_siblings(unfit, wordings)
    uses = Counter(name for wording in wordings for name in wording.statements)
    split = {name for name, count in uses.items() if count > 1}
    lines = [_line(wording, state, split) for wording in wordings if wording not in broken]
    return marked(with_wordings(state, lines), proposals, "accepted")


def without_broken_splits(state: Interview) -> Interview:
    """A wording whose statement has changed takes with it those that it shared another with."""
    waiting = [p for p in state.proposals if p.status == "waiting" and p.kind == "requirement"]
    standing = {proposal.id for proposal in state.open_proposals} if waiting else set()
    broken = with_siblings([p for p in waiting if p.id not in standing], waiting)
    return marked(state, broken, "replaced") if broken else state


def _line(wording: Proposal, state: Interview, split: set[str]) -> Requirement:
    """Wordings that split a statement may differ in role, strength and subject."""
    said = [state.statement(name) for name in wording.statements]
    is_exclusion = wording.role == "exclusion"
    line = Requirement(
        id="",
        text=wording.text,
        statements=wording.statements,
        role="exclusion" if is_exclusion else "requirement",
        strength=None if is_exclusion else wording.strength,
        subject=_subject(wording),
        worded_by=wording.author,
        quotes=tuple(statement.quotation for statement in said),
    )
    if any(statement.role != wording.role for statement in said):
        return line.but(pinned=("role",))
    if split.isdisjoint(wording.statements) or any(s.reading.read_by == "person" for s in said):
        return line
    return line.but(pinned=tuple(name for name in ("strength", "subject") if getattr(line, name)))


def marked(state: Interview, proposals: Sequence[Proposal], status: str) -> Interview:
    names = {proposal.id for proposal in proposals}
    return state.but(
        proposals=tuple(p.but(status=status) if p.id in names else p for p in state.proposals)
    )


def with_pair(state: Interview, proposal: Proposal, **changes: bool) -> Interview:
    """Change the open pair that a proposal is about."""
    pairs = [c for c in state.open_pairs if set(c.statements) == set(proposal.statements)]
    return state.but(
        conflicts=tuple(c.but(**changes) if c in pairs else c for c in state.conflicts)
    )


def _with_accepted(state: Interview, proposal: Proposal) -> Interview:
    if proposal.kind in SUPPLEMENTS:
        return with_supplement(state, proposal)
    if proposal.kind == "compatible":
        return with_pair(state, proposal, resolved=True)
    return _with_fact(state, proposal) if proposal.kind == "fact" else _reread(state, proposal)


def _reread(state: Interview, proposal: Proposal) -> Interview:
    said = [state.statement(name) for name in proposal.statements]
    if proposal.kind == "rewording" and proposal.role in (None, _reading(said[0], proposal).role):
        # The counts stay those of the person's own words.
        said = [statement.but(rewording=proposal.text) for statement in said]
    return state.revised(*(s.but(reading=_reading(s, proposal)) for s in said))


def _reading(statement: Statement, proposal: Proposal) -> Reading:
    settles = dict.fromkeys((*statement.reading.settles, *proposal.settles))
    old = statement.reading.but(settles=tuple(settles))
    # A "maybe" that was left open after the proposal was made stays open.
    is_undecided = old.role == "open" and not was_only_politeness(statement, proposal)
    if is_undecided and proposal.role not in (None, "open"):
        return old
    if old.read_by == "person":
        return old if old.is_placed else old.but(subject=_subject(proposal) or old.subject)
    role = proposal.role or old.role
    is_judged = bool(proposal.role or proposal.strength)
    return old.but(
        role=role,
        strength=(proposal.strength or old.strength or "must") if role == "requirement" else None,
        subject=(_subject(proposal) if role == "requirement" else proposal.subject) or old.subject,
        is_talk=proposal.kind == "talk" or (old.is_talk and not is_judged),
        read_by=proposal.author if is_judged or proposal.subject else old.read_by,
        doubt="" if is_judged and not statement.hedged else old.doubt,
    )


def _subject(proposal: Proposal) -> str:
    return proposal.subject if can_head_requirements(proposal.subject) else ""


def _with_fact(state: Interview, fact: Proposal) -> Interview:
    reading = Reading(
        dimension="purpose",
        facet="",
        section="context",
        role="background",
        strength=None,
        subject=fact.subject,
        read_by=fact.author,
    )
    found = Statement(
        id=f"S{len(state.statements) + 1}",
        text=fact.text,
        turn=len(state.turns),
        reading=reading,
        source=fact.source,
        author=fact.author,
    )
    return state.but(statements=(*state.statements, found))
