"""What the engine makes of one sentence, for the case files about listening."""

from functools import cache

from tests.player import Player, built_in_packs
from withme_tui.core.interview.listen.ledger import hear
from withme_tui.core.language.replies import asks_for_explanation
from withme_tui.core.model.questions import Question


@cache
def _begun():
    return Player("I want to build something.").state


def heard(text, asked=None, state=None):
    """The text as a note, or as the answer to the plain wording of a base facet."""
    question = None
    if asked:
        wordings = built_in_packs().facet(asked).questions
        plain = next(wording for wording in wordings if "{" not in wording)
        question = Question(text=plain, kind="probe", facet=asked)
    return hear(state or _begun(), text, question, built_in_packs())


def filed(text, asked=None):
    return next(iter(heard(text, asked).state.live[1:]), None)


def base_facet(name):
    """The base facet that a topic's facet stands in for, if there is one."""
    return built_in_packs().facet(name).covers or name


def reply_kind(text):
    if asks_for_explanation(text):
        return "explain"
    state, reply, *_ = heard(text, "rules")
    repeated = reply == "noise" and state.notices != heard("blah", "rules").state.notices
    return "said_before" if repeated else reply


def after_correction(earlier, text):
    state = heard(text, "rules", heard(earlier).state).state
    return [statement.sentence.text for statement in state.live[1:]]
