"""Numbers that say which one and count nothing, as in "room 4"."""

from collections.abc import Sequence

from withme_tui.core.language.stems import STOP_WORDS
from withme_tui.core.language.tokens import Token

# A number straight after one of these says which one, as in "room 4".
_NUMBERED = frozenset(
    """room bus drawer floor gate lane aisle shelf bay desk locker platform route zone ward court
    pitch hall studio building cabin plot tier chapter section terminal till station tram""".split()
)
# After these it often counts ("type 3 letters", "team 5 people"), so what follows decides.
_SOMETIMES_NUMBERED = frozenset(
    """type table line form stage class group box batch train team unit machine van site warehouse
    option item category year grade""".split()
)
_AUXILIARIES = frozenset("has is was can must will should".split())
_AFTER_A_NAME = _AUXILIARIES | set("holds seats leaves opens closes takes costs runs goes".split())
_HEDGES = frozenset("max maximum min minimum maybe perhaps say roughly exactly probably".split())
_APPROVALS = frozenset("fine enough ok plenty too the".split())
_JAPANESE_MARKS = ("号", "番")


def is_label(tokens: Sequence[Token], place: int) -> bool:
    """Whether the number that is this token names one thing of some sort."""
    lead, sort, number, following, then = (
        tokens[near].word if 0 <= near < len(tokens) else "" for near in range(place - 2, place + 3)
    )
    if not number.isdigit():
        return False
    if following.startswith(_JAPANESE_MARKS):
        return True
    if not (sort.isalpha() and sort.isascii()) or lead in ("each", "every", "per", "a", "an"):
        return False
    counts_nothing = (
        not following[:1].isalpha() or following in STOP_WORDS or following in _AFTER_A_NAME
    )
    if sort in _NUMBERED:
        # In "give the team 5 licences" the number counts, and in "bus 12 departs" it does not.
        return counts_nothing or lead not in ("the", "our", "my")
    if sort in _SOMETIMES_NUMBERED:
        return counts_nothing and (following.isalpha() or bool(lead))
    if following == "is" and then in _APPROVALS:
        return False
    # Any word will do at the head of a statement, as in "Kiln 2 is electric".
    is_noun = sort not in STOP_WORDS and sort not in _HEDGES and not sort.endswith("ly")
    return is_noun and not lead and following in _AUXILIARIES
