"""What a person can do to an interview. The `op` names are those of `interview --json`."""

from typing import Literal

from withme_tui.core.frozen import Frozen
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.statements import Role, Strength
from withme_tui.core.settings import Depth


class Answer(Frozen):
    """Answer in words, or take a choice, counted from 1."""

    op: Literal["answer"] = "answer"
    text: str = ""
    choice: int | None = None
    takes_recommendation: bool = False
    """The words say yes to the question's recommendation, however they put it."""
    keep_secrets: bool = False


class Note(Frozen):
    """Add a thought that no question asked for."""

    op: Literal["note"] = "note"
    text: str
    keep_secrets: bool = False


class Skip(Frozen):
    """Pass over the question."""

    op: Literal["skip"] = "skip"


class Explain(Frozen):
    """Ask "why do you ask?". The answer is a notice, and the question stays."""

    op: Literal["explain"] = "explain"


class Pick(Frozen):
    """Be asked another draft, counted from 1."""

    op: Literal["pick"] = "pick"
    draft: int


class AskOwn(Frozen):
    """Be asked a question of one's own."""

    op: Literal["ask"] = "ask"
    text: str


class Focus(Frozen):
    """Turn to a dimension. A blocked one is explained and its prerequisite asked instead."""

    op: Literal["focus"] = "focus"
    dimension: Dimension


class Edit(Frozen):
    """Reword a statement or correct its reading. Empty text removes it.

    `statement` may also name a requirement (R3), for all its statements, or an aside (A1), which
    is then restored.
    """

    op: Literal["edit"] = "edit"
    statement: str
    text: str | None = None
    dimension: Dimension | None = None
    role: Role | None = None
    strength: Strength | None = None
    subject: str | None = None
    keep_secrets: bool = False


class Settle(Frozen):
    """Answer one of the spec's open questions in place. Empty text dismisses it."""

    op: Literal["settle"] = "settle"
    question: str
    text: str = ""
    keep_secrets: bool = False


class Keep(Frozen):
    """Keep these of the facts found in references, counted from 1, and no others."""

    op: Literal["keep"] = "keep"
    facts: tuple[int, ...]


class Attach(Frozen):
    """Put the facts found in references to the person, with what could not be read."""

    op: Literal["attach"] = "attach"
    facts: tuple[Fact, ...] = ()
    problems: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()
    """Links that stood inside a sentence. They are fetched only after a yes."""


class SetDepth(Frozen):
    """Change how many questions are asked."""

    op: Literal["depth"] = "depth"
    depth: Depth


class WrapUp(Frozen):
    """Go straight to the read-back."""

    op: Literal["wrap_up"] = "wrap_up"


class Finish(Frozen):
    """Complete the interview now, with its gaps listed as open."""

    op: Literal["finish"] = "finish"


class Reopen(Frozen):
    """Go deeper into a finished interview."""

    op: Literal["reopen"] = "reopen"


Action = (
    Answer
    | Note
    | Skip
    | Explain
    | Pick
    | AskOwn
    | Focus
    | Edit
    | Settle
    | Keep
    | Attach
    | SetDepth
    | WrapUp
    | Finish
    | Reopen
)
