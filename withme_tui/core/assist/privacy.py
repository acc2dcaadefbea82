"""What a model may see of an interview. Every prompt is built from what `shareable` returns."""

from collections.abc import Sequence

from withme_tui.core.language.clean import shorten
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import Statement
from withme_tui.core.packs.library import BASE, pack_of
from withme_tui.core.references.secrets import holds_secret

LONGEST_STATEMENT = 400


def withheld(state: Interview, consent: bool) -> int:
    """How many statements wait for the person's consent."""
    return 0 if consent else sum(bool(statement.source) for statement in state.live)


def shareable(state: Interview, consent: bool) -> Interview:
    """The interview without secrets and, short of consent, without anything from references."""
    guard = _Guard(state, consent)
    turns = (t.but(answer="", question=guard.question(t.question)) for t in state.turns)
    return state.but(
        title="",
        statements=tuple(map(guard.statement, state.statements)),
        turns=tuple(turns),
        question=guard.question(state.question),
        drafts=(),
        facets=tuple(f.but(question="") for f in state.facets if guard.may_name(f.id)),
        follow_ups=(),
        conflicts=(),
        topics=(),
        traits=(),
        proposals=(),
        proposed_facts=(),
        notices=(),
    )


def listing(statements: Sequence[Statement], limit: int) -> str:
    """Statements a line each. Past `limit` characters, the first and the latest are kept."""
    lines = [_line(statement) for statement in statements]
    kept = lines[1:]
    size = sum(map(len, lines))
    start = 0
    while size > limit and start < len(kept):
        size -= len(kept[start])
        start += 1
    return "\n".join(lines[:1] + kept[start:])


def _line(statement: Statement) -> str:
    about = statement.asked or statement.reading.label
    text = shorten(statement.quotation, LONGEST_STATEMENT)
    return f"{statement.id} ({about}) {text}" if about else f"{statement.id} {text}"


class _Guard:
    """References leak into questions, which borrow their nouns, and into the packs they wake."""

    def __init__(self, state: Interview, consent: bool) -> None:
        self._strict = not consent and any(statement.source for statement in state.statements)
        typed = " ".join(s.text for s in state.live if not s.source).casefold()
        self._own_packs = {
            BASE,
            *(t.pack for t in state.topics if t.cue and t.cue.casefold() in typed),
        }
        self._packs = {topic.pack for topic in state.topics}
        self._own_follow_ups = {f.id for f in state.follow_ups if f.subject.casefold() in typed}

    def may_name(self, facet: str) -> bool:
        pack = pack_of(facet)
        return not self._strict or pack in self._own_packs or pack not in self._packs

    def statement(self, statement: Statement) -> Statement:
        is_barred = self._strict and bool(statement.source)
        said = (statement.text, statement.rewording, statement.asked)
        if is_barred or statement.status != "live" or any(map(holds_secret, filter(None, said))):
            blank = dict.fromkeys(("text", "lead_in", "asked", "source", "rewording", "gloss"), "")
            return statement.but(status="removed", **blank).reread(label="", subject="")
        if not self._strict:
            return statement
        # The rewording of a correction repeats the sentence that it corrects.
        label = statement.reading.label if self.may_name(statement.facet) else ""
        return statement.but(asked="", rewording="").reread(label=label)

    def question(self, question: Question | None) -> Question | None:
        if question is None:
            return None
        is_own = not self._strict or question.facet in self._own_follow_ups
        text = question.text if is_own else question.wording
        if not text or not self.may_name(question.facet) or holds_secret(text):
            return None
        return question.but(text=text, quotes=(), reason="", ideas=())
