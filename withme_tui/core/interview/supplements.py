"""What a model or an agent writes beside the person's lines, and how long it lasts.

A title, a summary, an acceptance case, a sample or an assumption has no number and moves no bar. It
rests on statements of the person's, and goes when one of them changes.
"""

from collections.abc import Collection, Sequence

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.denials import Said, roots_of
from withme_tui.core.interview.faithfulness import addition
from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.inflect import counted
from withme_tui.core.language.sentence import read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Proposal
from withme_tui.core.model.statements import SUPPLEMENTS, Reading, Statement

MOST = {"title": 1, "summary": 1, "case": 15, "sample": 3, "assumption": 8}
_EXAMPLES = ("case", "sample")
_LONGEST_TITLE, _QUOTED = 60, 60
_UNSAID = Phrase("you did not say this: is it right?", "ご発言にはありません。これでよいですか？")
_LAPSED = Phrase(
    "“{text}” was written from what you have now changed, so it is out of the spec.",
    "「{text}」は変更前の内容に基づくため、仕様から外しました。",
)


def check_supplement(proposal: Proposal, state: Interview, said: Sequence[Said]) -> None:
    """`state` is the interview as the waiting proposals would leave it."""
    kind, sentence = proposal.kind, read(proposal.text)
    grounds = [state.statement(name) for name in proposal.statements]
    if borrowed := next((s.id for s in grounds if s.supplement and s.author != "person"), ""):
        raise WithmeError(f"{borrowed} is not the person's own, so nothing can rest on it.")
    own = (s for s in state.live if s.supplement == kind and s.author == "person")
    if MOST[kind] == 1 and any(own):
        raise WithmeError(f"The person has written the {kind}.")
    if kind == "title" and len(proposal.text) > _LONGEST_TITLE:
        raise WithmeError(f"A title has at most {_LONGEST_TITLE} characters.")
    if kind in ("title", "summary"):
        # A title is in title case as often as not, and that makes no name of its words.
        plain = read(proposal.text.lower()) if kind == "title" else sentence
        spoken = [statement.sentence for statement in state.live if not statement.supplement]
        if problem := addition(plain, said, names=spoken, is_heading=kind == "title"):
            raise WithmeError(f"{problem} If they did say it, cite that statement.")
        return
    if kind in _EXAMPLES and (undecided := next((s.id for s in grounds if s.role == "open"), "")):
        raise WithmeError(f"The person has not decided {undecided}. Ask them.")
    known = {word for s in state.live if not s.supplement for word in s.sentence.keywords}
    if roots_of(sentence.keywords).isdisjoint(roots_of(known.union(*(one.terms for one in said)))):
        raise WithmeError("It has nothing in common with what was said.")


def check_room(proposal: Proposal, state: Interview, others: Sequence[Proposal]) -> None:
    """What the person did not say must not crowd out what they did."""
    if proposal.kind not in SUPPLEMENTS:
        return
    most = MOST[proposal.kind]
    fresh = [other for other in others if other.kind == proposal.kind]
    texts = [other.text for other in fresh]
    if most > 1:
        renewed = {other.statements for other in (proposal, *fresh)}
        waiting = (p for p in state.open_proposals if p.statements not in renewed)
        texts += [p.text for p in waiting if p.kind == proposal.kind]
        texts += [s.text for s in state.live if s.supplement == proposal.kind]
    if proposal.text in texts:
        raise WithmeError("It has been proposed already.")
    if len(texts) >= most:
        raise WithmeError(f"A spec has at most {counted(most, proposal.kind)} of yours.")


def with_supplement(state: Interview, proposal: Proposal) -> Interview:
    kind = next(known for known in SUPPLEMENTS if known == proposal.kind)
    grounds = [state.statement(name) for name in proposal.statements]
    wanted = (statement.id for statement in grounds if statement.role == "requirement")
    reading = Reading(
        dimension=grounds[0].dimension,
        facet="",
        section="assumptions" if kind == "assumption" else "context",
        role="example" if kind in _EXAMPLES else "background",
        strength=None,
        about="" if MOST[kind] == 1 else next(wanted, ""),
        read_by=proposal.author,
        doubt=_UNSAID.said(state.language) if kind == "assumption" else "",
    )
    new = Statement(
        id=f"S{len(state.statements) + 1}",
        text=proposal.text,
        turn=len(state.turns),
        reading=reading,
        author=proposal.author,
        supplement=kind,
        rests_on=proposal.statements,
    )
    outdone = (s for s in state.live if s.supplement == kind and MOST[kind] == 1)
    state = state.revised(*(statement.but(status="replaced") for statement in outdone))
    return state.but(statements=(*state.statements, new))


def without_stale(state: Interview, changed: Collection[str]) -> Interview:
    """Withdraw what was written from statements that have changed or gone."""

    def is_stale(grounds: Sequence[str]) -> bool:
        return any(name in changed or state.statement(name).status != "live" for name in grounds)

    stale = [s for s in state.live if s.author != "person" and is_stale(s.rests_on)]
    waiting = [p for p in state.proposals if p.status == "waiting" and p.kind in SUPPLEMENTS]
    lapsed = [proposal for proposal in waiting if is_stale(proposal.statements)]
    if not (stale or lapsed):
        return state
    texts = [*(statement.text for statement in stale), *(proposal.text for proposal in lapsed)]
    return (
        state.revised(*(statement.but(status="replaced") for statement in stale))
        .but(
            proposals=tuple(p.but(status="replaced") if p in lapsed else p for p in state.proposals)
        )
        .telling(*(_LAPSED.said(state.language, text=shorten(text, _QUOTED)) for text in texts))
    )


def told_by_summary(state: Interview) -> set[str]:
    """The person's background and motives that the summary stands for."""
    cited = (
        state.statement(n) for s in state.live if s.supplement == "summary" for n in s.rests_on
    )
    return {
        statement.id
        for statement in cited
        if statement.role in ("background", "motive") and not statement.source
        if statement.reading.section not in ("risks", "assumptions")
    }
