"""Hearing that a topic is not the person's, and putting it to sleep."""

import re
from collections.abc import Iterable, Sequence

from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.clean import straighten
from withme_tui.core.language.retractions import retraction
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.language.words import keywords, stem
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.packs.library import ABOUT_ANY_SITE, BASE, FEATURES, PackLibrary, pack_of

_NO_SUCH_THING = re.compile(
    r"(?:\w+, )?(?:there(?: are|'s| is) no|there (?:aren't|isn't) any|(?:we|i) have no"
    r"|(?:we|i) (?:don't|do not) (?:have|do|use|run|work)(?: any| an?)?) (\w+)"
    r"(?: here| at all)?\W*",
    re.IGNORECASE,
)
_WHAT_THING = re.compile(r"(?:what|which) (\w+)\?+", re.IGNORECASE)
# A word in this share of a topic's questions is what the topic is about.
_CENTRAL_SHARE = 0.3
_PROTEST_LENGTH = 200
_OFF_TOPIC = re.compile(
    r"\b(?:it|this|that)(?: is not|'s not| isn't) (?:about \w|for \w+ing|what (?:i|we|this|it)\b"
    r"|an? (?!problem|issue|big|concern|priority|must|worry|deal|lot|hard|fixed|set|requirement)"
    r"\w+(?: \w+)?(?:[,.!]|$))"
    r"|\bnothing to do with (?:my|our|this|it|that|what)\b"
    r"|\b(?:i|we) (?:didn't|never) (?:ask for|say|mention)"
    r"|\bwrong (?:question|topic)|\byou(?:'ve| have)? misunderst"
    r"|頼んでいません|関係(?:ありません|ない)"
    r"|の話では(?:ありません|ない)",
    re.IGNORECASE,
)
_BY_I_MEANT = re.compile(r"\bby (\w+(?: \w+)?) i meant\b", re.IGNORECASE)
_NOT_OURS = re.compile(
    r"(?:\b(?:do|does|is|are)(?: not|n't)(?: (?:need|want|have|take|use|for|about|an?|any|it))*"
    r"|\b(?:takes?|has|have|are|is|needs?) no|^\W*no(?= [\w-]+,)|, not(?: for)?) "
    r"([\w-]+(?: [\w-]+)?)",
    re.IGNORECASE,
)
_NO_THING = re.compile(r"\bno ([\w-]+(?: [\w-]+)?)", re.IGNORECASE)
_ANSWERED_WITH_DENIALS = ("never", "success", "problem", "today", "out_of_scope")
# A topic that the idea itself named survives one denial.
_SURE, _DOUBTED = 0.9, 0.5
_ONLY_PROTEST = re.compile(
    r"(?:(?:no|sorry|that's|it's|the|i think)\W+)*"
    r"(?:wrong (?:question|topic)|you(?:'ve| have)? misunderstood(?: me)?"
    r"|関係(?:ない|ありません))(?:, (?:i think|sorry))?\W*",
    re.IGNORECASE,
)


def after_reply(
    state: Interview,
    question: Question,
    said: Sequence[Sentence],
    objected: bool,
    world: Surroundings,
) -> Interview:
    """Close the question's topic if the reply objects to it."""
    denied = any(denies_topic(sentence, question, world) for sentence in said)
    return dismissed(state, question.facet) if objected or denied else state


def denies_topic(sentence: Sentence, question: Question, world: Surroundings) -> bool:
    """Whether it says, as "We don't have shifts" does, that the topic's subject does not exist."""
    return text_denies_topic(sentence.text, question, world.packs)


def is_off_topic(answer: str) -> bool:
    """
    >>> is_off_topic("This isn't about lessons."), is_off_topic("It isn't a problem.")
    (True, False)
    """
    return bool(_OFF_TOPIC.search(straighten(answer[:_PROTEST_LENGTH])))


def redefines_cue(answer: str, state: Interview, facet_id: str) -> bool:
    """Whether it says, as "By sync I meant Jira" does, that the topic's cue was misread."""
    meant = _BY_I_MEANT.search(answer[:_PROTEST_LENGTH])
    cues = (topic.cue for topic in state.topics if topic.pack == pack_of(facet_id))
    return meant is not None and any(set(keywords(meant[1])) & set(keywords(cue)) for cue in cues)


def is_only_protest(sentence: str) -> bool:
    """
    >>> is_only_protest("Sorry, wrong topic."), is_only_protest("Wrong topic, I sell cakes.")
    (True, False)
    """
    return bool(_ONLY_PROTEST.fullmatch(straighten(sentence)))


def text_denies_topic(sentence: str, question: Question, packs: PackLibrary) -> bool:
    """Whether it says, as "We don't have shifts" does, that the topic's subject does not exist."""
    name = pack_of(question.facet)
    denied = _NO_SUCH_THING.fullmatch(straighten(sentence)) or _WHAT_THING.fullmatch(sentence)
    if not denied or name == BASE or name not in packs.names:
        return False
    word = stem(denied[1].lower())
    return word in keywords(question.text) and _is_central(word, name, packs)


def doubts_topic(sentence: str, question: Question, packs: PackLibrary) -> bool:
    """Whether it denies the topic's subject on the way, as "It is not shifts, it's family" does."""
    facet = packs.facet(question.facet) if "." in question.facet else None
    if facet is None or facet.general_id in _ANSWERED_WITH_DENIALS:
        return False
    if retraction(sentence):
        return False
    name = pack_of(facet.id)
    denied = _NOT_OURS.findall(straighten(sentence[:_PROTEST_LENGTH]))
    return name not in ABOUT_ANY_SITE | {FEATURES} and any(
        name in packs.woken_by(words)
        or any(_is_central(w, name, packs) for w in keywords(words)[:1])
        for words in denied
    )


def _is_central(word: str, name: str, packs: PackLibrary) -> bool:
    pack = packs.pack(name)
    uses = sum(word in keywords(" ".join(facet.questions)) for facet in pack.facets.values())
    return uses >= _CENTRAL_SHARE * len(pack.facets) or word in keywords(pack.title)


def doubted(state: Interview, facet_id: str) -> Interview:
    name = pack_of(facet_id)
    topics = (
        t.but(weight=_DOUBTED if t.weight >= _SURE and t.cue else 0) if t.pack == name else t
        for t in state.topics
    )
    return state.but(topics=tuple(topics))


def dismissed(state: Interview, facet_id: str) -> Interview:
    """Put a facet's topic to sleep, because the person says that it is not theirs."""
    return _asleep(state, {pack_of(facet_id)})


def without_dropped(state: Interview, things: Iterable[str]) -> Interview:
    """Put to sleep the topics that were woken by a thing that has now been given up."""
    unwanted = {frozenset(keywords(thing)) for thing in things} - {frozenset()}
    cued = {t.pack for t in state.topics if unwanted and frozenset(keywords(t.cue)) in unwanted}
    return _asleep(state, cued)


def without_refused(
    state: Interview, said: Iterable[tuple[str, str]], packs: PackLibrary
) -> Interview:
    """Put to sleep the unsure topics that are ruled out, as by "no CLI for now"."""
    unsure = {topic.pack for topic in state.topics if 0 < topic.weight < _SURE}
    refused = {
        name
        for sentence, facet in (said if unsure else ())
        if facet not in _ANSWERED_WITH_DENIALS or facet == "out_of_scope"
        for words in _NO_THING.findall(sentence[:_PROTEST_LENGTH])
        for name in packs.woken_by(words)
    }
    return _asleep(state, unsure & refused)


def _asleep(state: Interview, names: set[str]) -> Interview:
    topics = (topic.but(weight=0) if topic.pack in names else topic for topic in state.topics)
    return state.but(topics=tuple(topics)) if names else state
