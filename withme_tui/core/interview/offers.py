"""Checking what a model or an agent proposes. Each offer is kept, or refused with the reason."""

from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.denials import Said
from withme_tui.core.interview.faithfulness import addition, loss
from withme_tui.core.interview.offered_pairs import as_compatible, with_conflict
from withme_tui.core.interview.omissions import check_omissions, was_only_politeness, without
from withme_tui.core.interview.proposals import marked, previewed, with_pair
from withme_tui.core.interview.supplements import MOST, check_room, check_supplement
from withme_tui.core.language.clean import clean, shorten
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.language.signals import is_demand
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Contributor, Offer, Proposal, with_siblings
from withme_tui.core.model.questions import FacetState
from withme_tui.core.model.statements import SUPPLEMENTS, Role, Statement

MOST_AT_ONCE = 200
_MOST_QUOTED = 10
_LONGEST = {"text": 800, "subject": 60, "source": 300}
_WORDINGS = ("requirement", "rewording")
_READINGS = ("reading", "subject", "talk")
_NUMBERED = ("requirement", "exclusion")
_AGREES = Pattern("^ yes|yeah|yep|sure|ok|okay|exactly|right|correct|no|nope|both|はい|いいえ")


class Judged(NamedTuple):
    """The interview with what was sound in it, and by each other offer's place, the reason."""

    state: Interview
    refusals: dict[int, str]


def judged(state: Interview, offers: Sequence[Offer], author: Contributor) -> Judged:
    if not 0 < len(offers) <= MOST_AT_ONCE:
        raise WithmeError(f"Propose from 1 to {MOST_AT_ONCE} things at once.")
    refusals: dict[int, str] = {}
    sound: dict[int, Proposal] = {}
    # An earlier reading that still waits is what a wording builds on.
    seen = previewed(state)
    for place, offer in enumerate(offers):
        try:
            proposal = _checked(state, seen, offer, author)
            _check_one_role(proposal, list(sound.values()))
            check_room(proposal, state, list(sound.values()))
            if offer.kind == "conflict":
                state = with_conflict(state, proposal, offer.clashing[:2])
                continue
            if offer.kind == "compatible":
                state = with_pair(state, proposal, listed_only=True)
            sound[place] = proposal
        except WithmeError as error:
            refusals[place] = str(error)
    while incomplete := _incomplete(state, sound, [offers[place] for place in refusals]):
        refusals |= incomplete
        sound = {place: proposal for place, proposal in sound.items() if place not in incomplete}
    return Judged(_with_proposals(state, list(sound.values())), dict(sorted(refusals.items())))


def named(state: Interview, names: Sequence[str]) -> list[Statement]:
    """The live statements that these ids stand for, in ledger order. R3 stands for its sources."""
    lines = {line.id: line.statements for line in state.numbered}
    wanted = {one for name in names for one in lines.get(name.upper(), (name.upper(),))}
    found = [statement for statement in state.live if statement.id in wanted]
    if unknown := wanted - {statement.id for statement in found}:
        raise WithmeError(f"There is no live statement {shorten(clean(min(unknown)), 20)}.")
    return found


def facet_named(state: Interview, name: str) -> FacetState | None:
    """A facet that was open a turn ago may since have given way to a topic's own version."""
    versions = (facet for facet in state.facets if facet.general == name)
    return next((facet for facet in state.facets if facet.id == name), None) or next(versions, None)


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def _checked(state: Interview, seen: Interview, offer: Offer, author: Contributor) -> Proposal:
    for name, limit in _LONGEST.items():
        if len(getattr(offer, name)) > limit:
            raise WithmeError(f"Its {name} is over {limit} characters.")
    quoted = (*offer.omits, *offer.clashing)
    if len(quoted) > _MOST_QUOTED or any(len(words) > _LONGEST["text"] for words in quoted):
        raise WithmeError("It quotes too much.")
    said = [] if offer.kind in ("fact", "irrelevant") else named(state, offer.statements)
    proposal = Proposal(
        kind=offer.kind,
        statements=tuple(statement.id for statement in said),
        quotes=tuple(statement.text for statement in said),
        text=_text_of(offer),
        author=author,
        role=offer.role,
        strength=offer.strength,
        subject=one_line(offer.subject or (offer.text if offer.kind == "subject" else "")),
        source=one_line(offer.source),
        settles=_points(state, offer),
    )
    if offer.kind == "irrelevant":
        if not proposal.settles:
            raise WithmeError("It needs facets in `settles`. An essential one has to be asked.")
        return proposal
    if offer.kind not in (*_READINGS, "compatible") and not read(proposal.text).words:
        raise WithmeError("It needs text.")
    if offer.kind == "fact":
        return _fact(state, proposal)
    if not said:
        raise WithmeError("It needs the ids of the statements that it rests on.")
    if offer.kind == "requirement":
        omits = tuple(filter(None, map(one_line, offer.omits)))
        proposal = _wording(state, proposal.but(omits=omits), [seen.statement(s.id) for s in said])
    if offer.kind == "talk":
        proposal = proposal.but(role="background", strength=None, subject="", settles=())
    if offer.kind in SUPPLEMENTS:
        proposal = proposal.but(role=None, strength=None, subject="", source="", settles=())
        check_supplement(proposal, seen, [_said(state, statement) for statement in said])
    elif offer.kind == "compatible":
        proposal = as_compatible(state, proposal)
    elif offer.kind != "conflict":
        _check_reading(proposal, said)
    if any(known.status == "declined" and _is_same(known, proposal) for known in state.proposals):
        raise WithmeError("The person has declined it already.")
    return proposal


def _text_of(offer: Offer) -> str:
    if offer.kind != "sample":
        return "" if offer.kind in _READINGS else one_line(offer.text)
    caption, _, shown = clean(offer.text).strip().partition("\n")
    if not shown.strip():
        raise WithmeError("A sample is a line that says what it shows, with the sample under it.")
    return "\n".join((one_line(caption), shown.strip("\n")))


def _points(state: Interview, offer: Offer) -> tuple[str, ...]:
    """The facets and open questions that it would close."""
    listed = {point.id for point in state.open_questions} - {s.id for s in state.live}
    points = []
    for name in offer.settles:
        facet = facet_named(state, name)
        if facet is None and name not in listed:
            raise WithmeError(f"There is no facet {shorten(clean(name), 40)}.")
        # "Ready" rests on the essential ones, so nobody but the person waves one away.
        if not (facet and facet.essential and offer.kind == "irrelevant"):
            points.append(facet.id if facet else name)
    return tuple(dict.fromkeys(points))


def _fact(state: Interview, fact: Proposal) -> Proposal:
    if not fact.source:
        raise WithmeError("A fact needs its source: the file or address where it was found.")
    if fact.role not in (None, "background") or fact.strength or fact.settles:
        raise WithmeError("A fact is background. Only the person's words can ask for work.")
    if any(known.text == fact.text for known in state.proposals if known.kind == "fact"):
        raise WithmeError("It has been proposed already.")
    return fact


def _wording(state: Interview, proposal: Proposal, said: Sequence[Statement]) -> Proposal:
    roles = {statement.role for statement in said}
    role: Role = proposal.role or ("exclusion" if roles == {"exclusion"} else "requirement")
    if role not in _NUMBERED and len(said) > 1:
        raise WithmeError(
            f"A line with the role {role} rests on one statement. A summary can tell several."
        )
    strength = proposal.strength or said[0].reading.strength or "must"
    if role == "requirement" and strength == "must" and all(s.hedged for s in said):
        raise WithmeError("It makes a must of a maybe. Ask them, or give a lower strength.")
    check_omissions(proposal.omits, said)
    sources = [_said(state, statement) for statement in said]
    names = [statement.sentence for statement in state.live if statement.author == "person"]
    if problem := addition(read(proposal.text), sources, role == "exclusion", names):
        raise WithmeError(f"{problem} Cite where they said it. A sample value belongs in a case.")
    return proposal.but(kind="requirement" if role in _NUMBERED else "rewording", role=role)


def _said(state: Interview, statement: Statement) -> Said:
    """A yes takes over the question's words. A whole sentence has only its own."""
    own = read(statement.text)
    context = [statement.lead_in, statement.asked, statement.asked and statement.reading.label]
    turn = state.turns[statement.turn - 1] if 0 < statement.turn <= len(state.turns) else None
    if turn and turn.question and _AGREES.fits(read(turn.answer[:20])):
        context.append(turn.question.text)
    sentences = tuple(read(text) for text in dict.fromkeys(context) if text)
    asked = turn.question.text if turn and turn.question and not statement.source else ""
    is_turned = statement.general_facet == "reject" and bool(asked) and not is_demand(own)
    return Said(own, sentences, statement.role == "exclusion", read(asked).keywords, is_turned)


def _check_reading(proposal: Proposal, said: Sequence[Statement]) -> None:
    if not (proposal.role or proposal.strength or proposal.subject or proposal.settles):
        raise WithmeError("It needs a role, a strength, a subject or facets that it settles.")
    # A wording has been checked against all its statements, of which one may do the ruling out.
    is_along = bool(proposal.text) and any(read(statement.text).negated for statement in said)
    for statement in said:
        reading = statement.reading
        if statement.author != "person":
            raise WithmeError(f"{statement.id} is not the person's own, so it stays background.")
        is_changed = proposal.role not in (None, reading.role) or (
            reading.role == "requirement" and proposal.strength not in (None, reading.strength)
        )
        is_changed |= proposal.kind == "talk"
        is_undecided = reading.role == "open" and not was_only_politeness(statement, proposal)
        if is_undecided and is_changed:
            raise WithmeError(
                f"The person has not decided {statement.id}. Ask them, "
                "or quote its closing question in `omits` if that was only politeness."
            )
        is_moved = proposal.kind == "subject" and proposal.subject != reading.subject
        is_moved &= reading.is_placed
        if reading.read_by == "person" and (is_changed or is_moved):
            raise WithmeError(f"The person has settled how {statement.id} is read.")
        sentence = read(statement.text)
        is_wish = sentence.main.modal and not any(token.negated for token in sentence.tokens)
        if (
            proposal.role == "exclusion" != reading.role
            and is_wish
            and not (sentence.negated or is_along)
        ):
            raise WithmeError(f"It adds a negation: {statement.id} rules nothing out.")
        is_weaker = proposal.role not in (None, *_NUMBERED) or proposal.strength not in (
            None,
            "must",
        )
        if sentence.main.modal == "must" and is_changed and is_weaker and not statement.hedged:
            raise WithmeError(f"{statement.id} says “must”, and only the person can weaken that.")


def _check_one_role(proposal: Proposal, others: Sequence[Proposal]) -> None:
    for other in others:
        shared = set(proposal.statements).intersection(other.statements)
        is_split = proposal.kind == other.kind == "requirement"
        if shared and proposal.role and other.role not in (None, proposal.role) and not is_split:
            raise WithmeError(
                f"{min(shared)} has one role, here {other.role}. "
                "Tell its background in the summary, and quote that in `omits`."
            )


def _incomplete(
    state: Interview, sound: dict[int, Proposal], refused: Sequence[Offer]
) -> dict[int, str]:
    """Wordings stand in place of their statements, so together they must keep all that matters."""
    wordings = {place: p for place, p in sound.items() if p.kind in _WORDINGS}
    refusals: dict[int, str] = {}
    for name in dict.fromkeys(name for p in wordings.values() for name in p.statements):
        own = {place: p for place, p in wordings.items() if name in p.statements}
        excludes = all(proposal.role == "exclusion" for proposal in own.values())
        texts = [read(proposal.text) for proposal in own.values()]
        # A bare "No." that is cited beside what it led up to has nothing of its own to keep.
        is_cited_along = all(len(proposal.statements) > 1 for proposal in own.values())
        if is_cited_along and not state.statement(name).sentence.keywords:
            continue
        said = _said(state, state.statement(name))
        rest = without(said.sentence, [words for p in own.values() for words in p.omits], texts)
        if rest.words and (problem := loss(said._replace(sentence=rest), texts, excludes)):
            remedy = (
                f"The wordings of {name} in one call must together keep it, "
                "or quote it in `omits` if it is only talk."
            )
            is_half = any(o.kind == "requirement" and name in o.statements for o in refused)
            half = f"It shares {name} with a wording that was refused. Propose both again together."
            refusals |= dict.fromkeys(own, half if is_half else f"{problem} {remedy}")
    return refusals


def _with_proposals(state: Interview, fresh: Sequence[Proposal]) -> Interview:
    waiting = state.open_proposals
    outdone = [old for old in waiting if any(_replaces(new, old) for new in fresh)]
    state = marked(state, with_siblings(outdone, waiting), "replaced")
    numbered = (p.but(id=f"P{n}") for n, p in enumerate(fresh, len(state.proposals) + 1))
    return state.but(proposals=(*state.proposals, *numbered))


def _replaces(new: Proposal, old: Proposal) -> bool:
    if new.kind == old.kind and new.kind in SUPPLEMENTS:
        return MOST[new.kind] == 1 or new.statements == old.statements
    if set(new.statements).isdisjoint(old.statements):
        return False
    if new.kind in _WORDINGS and old.kind in _WORDINGS:
        return True
    if "talk" in (new.kind, old.kind) and {new.kind, old.kind} & {"rewording", "reading"}:
        return True
    return _is_same(new, old) or bool(new.role and old.role not in (None, new.role))


def _is_same(one: Proposal, other: Proposal) -> bool:
    unlike = {"id", "status", "author"}
    return one.model_dump(exclude=unlike) == other.model_dump(exclude=unlike)
