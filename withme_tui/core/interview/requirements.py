"""Deriving the numbered lines of the spec from the readings."""

from withme_tui.core.model.interview import Interview
from withme_tui.core.model.requirements import Requirement


def with_requirements(state: Interview) -> Interview:
    """Number what is new, refresh what stands, and retire what has gone."""
    wanted = {s.id: s for s in state.live if s.role in ("requirement", "exclusion")}
    lines = {line.statements[0]: line.but(retired=True) for line in state.requirements}
    for name, statement in wanted.items():
        letter = "R" if statement.role == "requirement" else "X"
        number = 1 + sum(line.id[0] == letter for line in lines.values())
        lines[name] = Requirement(
            id=lines[name].id if name in lines else f"{letter}{number}",
            text=statement.quotation,
            statements=(name,),
            role="requirement" if letter == "R" else "exclusion",
            strength=statement.reading.strength,
            subject=statement.reading.subject or statement.reading.label,
        )
    return state.but(requirements=tuple(lines.values()))
