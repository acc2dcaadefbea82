"""What withme has learned about the person, for them to see and to delete."""

from typing import NamedTuple

from withme_tui.core.history.database import Database
from withme_tui.core.history.faults import past_damage
from withme_tui.core.model.turns import Trait


class Learned(NamedTuple):
    """A trait and the interview it came from."""

    key: int
    session_id: str
    title: str
    trait: Trait


@past_damage
def learned_traits(store: Database) -> list[Learned]:
    """Every trait, the latest first."""
    with store.reading() as db:
        rows = db.execute(
            "SELECT traits.key, id, title, trait FROM traits "
            "JOIN interviews ON interviews.key = interview "
            "WHERE trait NOTNULL ORDER BY traits.key DESC"
        ).fetchall()
    return [
        Learned(key, session_id, title, Trait.model_validate_json(trait))
        for key, session_id, title, trait in rows
    ]


def delete_trait(store: Database, key: int) -> None:
    """Forget a trait for good. The answer that it came from stays in its interview."""
    with store.transaction() as db:
        db.execute("UPDATE traits SET trait = NULL WHERE key = ?", (key,))
