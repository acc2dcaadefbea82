"""Learning from a reply whether the question's topic is the person's."""

from collections.abc import Sequence

from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question, Topic
from withme_tui.core.packs.library import BASE, PackLibrary, pack_of

# A word in this share of a topic's questions is what the topic is about.
_CENTRAL_SHARE = 0.3
_SAYS_SOMETHING = 4
# To these, "no cards" is an answer.
_ANSWERED_WITH_DENIALS = ("never", "success", "problem", "today", "rules", "reject")
_NO_SUCH_THING = Pattern(
    "^ (_ ,)? there is|are no|not any? {thing: ..3} (here|at-all)? $",
    "^ (_ ,)? (i|we) (have no|do not _|never _) (any|a|an)? {thing: ..3} (here|at-all)? $",
    "^ (_ ,)? (i|we) do not {thing: _ ..2} $",
    "^ (it|this|that) is not (a|an|about|for)? {thing: ..3} (,|$)",
    "^ what|which {thing: _} $ ?",
    "^ {thing: ...8} は|が ありません|していません|ないです|やっていません $",
)
# The question's own premise is turned down: "How do enquiries reach you?" "They don't."
_TURNS_IT_DOWN = Pattern("^ (they|it|we|there) (do|does|is|are|will) not (any)? $")


def after_reply(
    state: Interview,
    question: Question,
    said: Sequence[Sentence],
    objected: bool,
    world: Surroundings,
) -> Interview:
    """Close the topics that the reply objects to or rules out, and note one that it bears out."""
    packs = world.packs
    asked = _topic_of(state, question, packs)
    closed = _ruled_out(state, question, said, packs)
    borne_out = ""
    if asked and (objected or any(denies_topic(sentence, question, world) for sentence in said)):
        if _gives_way(asked, state):
            brought = packs.header(asked.pack).also
            closed |= {asked.pack}
            closed |= {t.pack for t in state.topics if t.pack in brought and t.cue == asked.cue}
    elif asked and _bears_out(said, question, packs):
        borne_out = asked.pack
    topics = (
        topic.but(weight=0)
        if topic.pack in closed
        else topic.but(borne_out=topic.borne_out or topic.pack == borne_out)
        for topic in state.topics
    )
    return state.but(topics=tuple(topics)) if closed or borne_out else state


def denies_topic(sentence: Sentence, question: Question, world: Surroundings) -> bool:
    """Whether it says, as "We don't have shifts" does, that the topic's subject does not exist."""
    packs, name = world.packs, pack_of(question.facet)
    if question.follow_up or not packs.facet(question.facet) or not _is_a_subject(name, packs):
        return False
    if _TURNS_IT_DOWN.fits(sentence):
        return True
    return any(
        name in packs.woken_by(thing) or _is_central(thing.keywords, name, packs)
        for match in _NO_SUCH_THING.every(sentence)
        if (thing := read(match["thing"])).keywords
    )


def _topic_of(state: Interview, question: Question, packs: PackLibrary) -> Topic | None:
    name = pack_of(question.facet)
    asked = (t for t in state.topics if t.pack == name and name in packs.names)
    return None if question.follow_up else next(asked, None)


def _is_a_subject(name: str, packs: PackLibrary) -> bool:
    """Nobody denies having screens, or being an engineer, by saying "there is no…"."""
    header = packs.header(name)
    return name != BASE and not header.general and header.wakes_on == "cues"


def _gives_way(topic: Topic, state: Interview) -> bool:
    """An engineer who objects to one question is still an engineer, until they do so again."""
    if topic.signal not in ("jargon", "small_change"):
        return True
    earlier = (turn for turn in state.turns if turn.complained and not turn.statements)
    return sum(pack_of(t.question.facet) == topic.pack for t in earlier if t.question) > 1


def _ruled_out(
    state: Interview, question: Question, said: Sequence[Sentence], packs: PackLibrary
) -> set[str]:
    """The unsure topics that the person turns down, as in "no CLI for now"."""
    unsure = {topic.pack for topic in state.topics if topic.weight and not topic.is_sure}
    asked = packs.facet(question.facet) if unsure and question.facet else None
    general = packs.general(asked).id if asked else ""
    if not unsure or general in _ANSWERED_WITH_DENIALS:
        return set()
    return {
        name
        for sentence in said
        for name, hits in packs.mentions(sentence).items()
        if name in unsure
        and any(h.key[1] == "cues" and (h.negated or general == "out_of_scope") for h in hits)
    }


def _bears_out(said: Sequence[Sentence], question: Question, packs: PackLibrary) -> bool:
    """The reply takes up the topic's words without denying them, or is a plain, full answer."""
    name = pack_of(question.facet)
    asked = set(read(question.text).keywords)
    for sentence in (sentence for sentence in said if not sentence.is_question):
        echoed = [t for t in sentence.tokens if t.is_keyword and t.stem in asked]
        hits = [*packs.mentions(sentence).get(name, ()), *packs.pack(name).cues.find(sentence)]
        denials = [token.negated for token in echoed] + [hit.negated for hit in hits]
        if denials:
            return not any(denials)
    says_something = any(len(sentence.keywords) >= _SAYS_SOMETHING for sentence in said)
    return says_something and not any(s.negated or s.is_question for s in said)


def _is_central(stems: Sequence[str], name: str, packs: PackLibrary) -> bool:
    pack = packs.pack(name)
    texts = [set(read(" ".join(facet.questions)).keywords) for facet in pack.facets.values()]
    return any(
        stem in read(pack.title).keywords
        or sum(stem in text for text in texts) >= _CENTRAL_SHARE * len(texts)
        for stem in stems
    )
