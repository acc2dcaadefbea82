"""Turning what the person says into statements and asides. Every sentence becomes one or other."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from withme_tui.core.interview.ask import objections
from withme_tui.core.interview.listen.choices import Chosen
from withme_tui.core.interview.listen.remarks import Remark
from withme_tui.core.interview.listen.restating import says_it_again, with_what_it_restates
from withme_tui.core.interview.listen.scribe import Scribe
from withme_tui.core.interview.listen.sorting import SetAside, repeat_key, sorted_out
from withme_tui.core.interview.listen.suggestions import recommendation_taken, suggestion_taken
from withme_tui.core.interview.listen.telling import with_its_telling
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.language.signals import is_demand
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import Aside, Statement
from withme_tui.core.model.turns import Reply

# The first of these that was heard says what became of the question.
_REPLIES: tuple[tuple[Remark, Reply], ...] = (
    ("no_preference", "no_preference"),
    ("unknown", "unknown"),
    ("off_topic", "none"),
    ("said_before", "skipped"),
    ("finish", "skipped"),
    ("skip", "skipped"),
    ("none", "none"),
    ("no", "none"),
)


class Heard(NamedTuple):
    """The state with a reply's statements and asides in it."""

    state: Interview
    reply: Reply
    said: tuple[Statement, ...] = ()
    remarks: frozenset[Remark] = frozenset()


def hear(
    state: Interview,
    text: str,
    question: Question | None,
    world: Surroundings,
    takes_recommendation: bool = False,
) -> Heard:
    """Record an answer, or a note when there is no question."""
    if not text:
        state = objections.after_reply(state, question, (), False, world) if question else state
        return Heard(state, "skipped")
    before, taken = state, suggestion_taken(text, question) if question else None
    if question and takes_recommendation and not taken:
        taken = recommendation_taken(text, question)
    # Saying what was only assumed makes it a decision, and is no repeat.
    known = [statement for statement in state.live if not statement.supplement]
    kept, set_aside = sorted_out(taken.rest if taken else text, question, known)
    if taken:
        kept.insert(0, Fact(text=taken.text, source=""))
    if taken and taken.words:
        set_aside.insert(0, SetAside(taken.words, "remark"))
    remarks = frozenset(remark for aside in set_aside for remark in aside.remarks)
    sentences = [read(passage.text) for passage in kept]
    if question:
        objected = "off_topic" in remarks
        is_denied = any(objections.denies_topic(s, question, world) for s in sentences[:1])
        everything = [*sentences, *(read(aside.text) for aside in set_aside)]
        state = objections.after_reply(state, question, everything, objected, world)
        # What follows an objection, or a remark that leaves the question alone, is no answer to it.
        if objected or is_denied or (kept and _leaves_the_question(remarks, sentences[0])):
            question = None
    state = Scribe(state, question, world).record(kept, taken.author if taken else None)
    said = state.statements[len(before.statements) :]
    if question:
        said_none = any("none" in a.remarks and text.startswith(a.text) for a in set_aside)
        said = tuple(with_its_telling(said, question, said_none, state.language))
        state = state.revised(*said)
    if (
        "said_before" in remarks
        or (question and question.about)
        or any(map(says_it_again, sentences))
    ):
        said = tuple(with_what_it_restates(statement, before.live) for statement in said)
        state = state.revised(*said)
    return Heard(_with_asides(state, set_aside), _reply(said, question, remarks), said, remarks)


def hear_after_choice(
    state: Interview, chosen: Chosen, about: Statement | None, world: Surroundings
) -> Heard:
    """Set aside the words that make a choice, and record whatever else was said.

    `about` is the statement that the rest qualifies, if it does.
    """
    if chosen.words:
        state = _with_asides(state, [SetAside(chosen.words, "remark")])
    heard = hear(state, chosen.rest, None, world)
    if about and heard.said:
        first = heard.said[0].but(
            reading=about.reading, asked=state.question.text if state.question else ""
        )
        first = first.reread(about=about.id, label="", settles=())
        heard = heard._replace(state=heard.state.revised(first), said=(first, *heard.said[1:]))
    return heard._replace(reply="choice") if chosen.choice and not heard.said else heard


def confirm(
    state: Interview, facts: Sequence[Fact], kept: Collection[int], world: Surroundings
) -> Interview:
    """Record the facts at these positions. One that is here already only gains its number."""
    known = {repeat_key(s.text, s.lead_in): s for s in state.live}
    first = len(state.statements) + 1
    names: dict[int, str] = {}
    new: list[Fact] = []
    for position in sorted(kept):
        fact = facts[position]
        if same := known.get(repeat_key(fact.text, fact.lead_in)):
            names[position] = same.id
            state = state.revised(same.but(number=fact.number or same.number))
        else:
            names[position] = f"S{first + len(new)}"
            new.append(fact)
    state = Scribe(state, None, world).record(new)
    linked = (
        statement.reread(about=names[fact.about])
        for statement, fact in zip(state.statements[first - 1 :], new, strict=True)
        if fact.about in names
    )
    return state.revised(*linked)


def restored(state: Interview, aside: Aside, world: Surroundings) -> Interview:
    """The aside as the latest statement, read beside the question that it was said to."""
    question = state.turns[aside.turn - 1].question if aside.turn <= len(state.turns) else None
    passage = Fact(text=aside.text, source="", lead_in=aside.lead_in)
    is_answerable = question is not None and not question.choices
    state = Scribe(state, question if is_answerable else None, world).record([passage])
    asides = tuple(known.but(restored=True) if known is aside else known for known in state.asides)
    return state.revised(state.statements[-1].but(turn=aside.turn)).but(asides=asides)


def _leaves_the_question(remarks: frozenset[Remark], first: Sentence) -> bool:
    """In "No idea. It must work offline." the question is still open. Not so in "No idea. 50?"."""
    return not remarks.isdisjoint(("unknown", "no_preference", "skip")) and is_demand(first)


def _reply(
    said: Sequence[Statement], question: Question | None, remarks: frozenset[Remark]
) -> Reply:
    if said and all(statement.role == "open" for statement in said):
        return "unknown"
    unanswered = next((reply for remark, reply in _REPLIES if remark in remarks), None)
    if said and (question or not unanswered):
        return "statement"
    return unanswered or "noise"


def _with_asides(state: Interview, set_aside: Sequence[SetAside]) -> Interview:
    first, turn = len(state.asides) + 1, len(state.turns) + 1
    new = (
        Aside(id=f"A{number}", text=aside.text, turn=turn, kind=aside.kind, lead_in=aside.lead_in)
        for number, aside in enumerate(set_aside, first)
    )
    return state.but(asides=(*state.asides, *new))
