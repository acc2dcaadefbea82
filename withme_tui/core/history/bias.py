"""How the past tilts the choice between wordings of equally important questions."""

from sqlite3 import Connection

from withme_tui.core.scoring.bands import exact

_LARGEST_BIAS = 0.03
_FEWEST_OBSERVATIONS = 5
# Every wording starts as if this many askings had neither helped nor been skipped.
_NEUTRAL_OBSERVATIONS = 20


def wording_bias(db: Connection) -> dict[str, float]:
    """The amount to add to the reward of each wording that has been asked often enough."""
    rows = db.execute(
        "SELECT wording, asked, helped, skipped FROM wordings WHERE asked >= ?",
        (_FEWEST_OBSERVATIONS,),
    )
    return {wording: _bias(*counts) for wording, *counts in rows}


def _bias(asked: int, helped: int, skipped: int) -> float:
    """
    >>> _bias(5, 5, 0), _bias(80, 0, 80), _bias(10, 4, 4)
    (0.006, -0.024, 0.0)
    """
    return exact(_LARGEST_BIAS * (helped - skipped) / (asked + _NEUTRAL_OBSERVATIONS))
