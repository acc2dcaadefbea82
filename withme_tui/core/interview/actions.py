"""What a person can do to an interview. The `op` names are those of `interview --json`."""

from typing import Literal

from withme_tui.core.dimensions import Dimension
from withme_tui.core.frozen import Frozen
from withme_tui.core.interview.records import Fact


class Answer(Frozen):
    """Answer in words, or take a choice, counted from 1."""

    op: Literal["answer"] = "answer"
    text: str = ""
    choice: int | None = None


class Note(Frozen):
    """Add a thought that no question asked for."""

    op: Literal["note"] = "note"
    text: str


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
    """Reword or move a statement. Empty text removes it."""

    op: Literal["edit"] = "edit"
    statement: str
    text: str | None = None
    dimension: Dimension | None = None


class Attach(Frozen):
    """Put the facts found in references to the person, with what could not be read."""

    op: Literal["attach"] = "attach"
    facts: tuple[Fact, ...] = ()
    problems: tuple[str, ...] = ()


class Finish(Frozen):
    """Complete the interview now, with its gaps listed as open."""

    op: Literal["finish"] = "finish"


class Reopen(Frozen):
    """Go deeper into a finished interview."""

    op: Literal["reopen"] = "reopen"


Action = Answer | Note | Skip | Explain | Pick | AskOwn | Focus | Edit | Attach | Finish | Reopen
