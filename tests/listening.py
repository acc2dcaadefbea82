"""What the engine makes of one reply, away from whatever the planner would ask."""

from functools import cache
from random import Random

from tests.player import Player, built_in_packs
from withme_tui.core.interview.listen.ledger import hear
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.questions import Question


@cache
def _begun():
    return Player("I want to build something.")


def asking(facet, **fields):
    """The plain wording of a base facet."""
    known = built_in_packs().facet(facet)
    plain = next(wording for wording in known.questions if "{" not in wording)
    fields = {"text": plain, "dimension": known.dimension, "ideas": known.ideas} | fields
    return Question(kind="probe", facet=facet, **fields)


def asked(facet, **fields):
    """A player with that question on screen."""
    player = Player("I want to build something.")
    player.state = player.state.but(question=asking(facet, **fields))
    return player


def heard(text, facet=None):
    """The text as a note, or as the answer about a base facet."""
    world = Surroundings(built_in_packs(), _begun().now, Random(0))
    return hear(_begun().state, text, facet and asking(facet), world)


def filed(text, facet=None):
    return next(iter(heard(text, facet).said), None)


def base_facet(name):
    """The base facet that a topic's facet stands in for, if there is one."""
    return built_in_packs().facet(name).covers or name
