"""What a model may see of an interview. Every prompt is built from what `shareable` returns."""

from collections.abc import Sequence

from withme_tui.core.language.sentence import read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import Statement
from withme_tui.core.packs.library import BASE, pack_of
from withme_tui.core.secrets.masking import masked


def withheld(state: Interview, consent: bool) -> int:
    """How many statements wait for the person's consent."""
    return 0 if consent else sum(bool(statement.source) for statement in state.live)


def shareable(state: Interview, consent: bool) -> Interview:
    """The interview without secrets and, short of consent, without anything from references."""
    guard = _Guard(state, consent)
    statements = tuple(map(guard.statement, state.statements))
    shown = {statement.id for statement in statements if statement.status == "live"}
    # A line may quote the statement that its own is about.
    whole = {s.id for s in statements if s.id in shown and s.reading.about in ("", *shown)}
    return state.but(
        title="",
        statements=statements,
        requirements=tuple(
            line.but(text=_safe(line.text), quotes=(), subject="")
            for line in state.numbered
            if whole.issuperset(line.statements) and guard.may_word(line.statements)
        ),
        turns=tuple(t.but(answer="", question=guard.question(t.question)) for t in state.turns),
        question=guard.question(state.question),
        drafts=tuple(filter(None, map(guard.question, state.drafts))),
        facets=tuple(f.but(question="") for f in state.facets if guard.may_name(f.id)),
        proposals=tuple(
            proposal
            for proposal in state.open_proposals
            if proposal.author == "model" and shown.issuperset(proposal.statements)
        ),
        asides=(),
        open_questions=(),
        follow_ups=(),
        conflicts=tuple(conflict.but(reason="") for conflict in state.conflicts),
        topics=(),
        traits=(),
        proposed_facts=(),
        notices=(),
    )


def within(lines: Sequence[str], limit: int) -> str:
    """Past `limit` characters, the first line and the latest are kept."""
    size, start = sum(map(len, lines)), 1
    while size > limit and start < len(lines):
        size -= len(lines[start])
        start += 1
    gap = [f"({start - 1} lines left out)"] if start > 1 else []
    return "\n".join([*lines[:1], *gap, *lines[start:]])


def _safe(text: str) -> str:
    """The person may keep a secret in the spec. It is still never sent."""
    return masked(text).text if text else ""


class _Guard:
    """References leak into questions, which borrow their words, and into the packs they wake."""

    def __init__(self, state: Interview, consent: bool) -> None:
        self._state = state
        self._strict = not consent and any(statement.source for statement in state.statements)
        spoken = [s.text for s in state.live if not (s.source or s.supplement)]
        typed = " ".join(spoken).casefold()
        self._own_packs = {
            BASE,
            *(t.pack for t in state.topics if t.cue and t.cue.casefold() in typed),
        }
        self._packs = {topic.pack for topic in state.topics}
        found = [s for s in state.statements if s.source] if self._strict else []
        own = {word for text in spoken for word in read(text).keywords} if found else set()
        self._private = {word for s in found for word in read(s.text).keywords} - own

    def may_name(self, facet: str) -> bool:
        pack = pack_of(facet)
        return not self._strict or pack in self._own_packs or pack not in self._packs

    def may_word(self, statements: Sequence[str]) -> bool:
        """Whether the labels and questions that a line is built from are free to send."""
        said = map(self._state.statement, statements)
        return all(
            self._is_public(s.asked) and self._is_public(s.reading.label) for s in said if s.asked
        )

    def statement(self, statement: Statement) -> Statement:
        # A supplement may repeat a reference.
        is_found = statement.source or statement.supplement
        if statement.status != "live" or (self._strict and is_found):
            blank = dict.fromkeys(("text", "lead_in", "asked", "source", "rewording", "gloss"), "")
            return statement.but(status="removed", earlier=(), **blank).reread(label="", subject="")
        reading = statement.reading
        return statement.but(
            text=_safe(statement.text),
            lead_in=_safe(statement.lead_in),
            asked=self._public(statement.asked),
            rewording=self._public(statement.rewording),
            source=statement.source and "a reference",
            earlier=(),
        ).reread(label=self._public(reading.label), subject=self._public(reading.subject), doubt="")

    def question(self, question: Question | None) -> Question | None:
        if question is None:
            return None
        text = self._public(question.text) or question.wording
        return question.but(
            text=text if self.may_name(question.facet) else "",
            quotes=(),
            reason="",
            why="",
            ideas=(),
        )

    def _public(self, text: str) -> str:
        return _safe(text) if self._is_public(text) else ""

    def _is_public(self, text: str) -> bool:
        return not self._private or self._private.isdisjoint(read(text).keywords)
