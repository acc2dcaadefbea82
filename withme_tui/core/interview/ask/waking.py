"""Which topics the person's words wake, and how sure each is."""

from collections.abc import Iterator, Mapping, Sequence

from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.features import features
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Topic
from withme_tui.core.model.statements import IDEA
from withme_tui.core.packs.library import PackLibrary, WakeHit, pack_of

PASSING_MENTION = 0.6
# How central a topic is, by what the person was talking about when it came up.
_WEIGHT_BY_FACET = {
    IDEA: 1.0,
    "platform": 0.9,
    "functions": 0.8,
    "today": 0.3,
    "problem": 0.5,
    "out_of_scope": 0,
}
_PER_FURTHER_MENTION = 0.15
# Of the guesses above the first likelihood, about seven in ten fit.
_LIKELY, _VERY_LIKELY = 0.44, 0.8
_MOST_GUESSES = 2
# A cue that nothing else in the idea bears out fits one time in four.
_LONE_CUE, _BORNE_OUT = 0.5, 0.3
_WORTH_A_DETOUR = 0.65
_WORDS_NEAR_A_NAME = 12

_PRODUCT_FOLLOWS = Pattern(
    "^ system|app|application|tool|site|website|platform|software|program",
    "^ の? システム|アプリ|サイト|ツール|を作|が欲し|がほし",
)
_OPENS_THE_IDEA = Pattern(
    "^ @wishing? (a|an) @describing? @describing? $",
    "^ @wishing? $",
    classes={
        "wishing": [
            "(i|we|am|are|want|need|would|like|to|please|build|make|create|implement|develop|,)+"
        ],
        "describing": ["!>@preposition|that|which|where|who _"],
    },
)
_ENDS_A_NAME = Pattern("^ $", "^ ,", "^ @preposition|that|which|where|so|to")


def woken_by(
    state: Interview, said: Sequence[tuple[Sentence, str]], world: Surroundings
) -> Interview:
    """Wake the topics of more sentences, each given with the facet it was said about."""
    return state.but(topics=woken(state.topics, said, world.packs))


def woken(
    topics: Sequence[Topic], said: Sequence[tuple[Sentence, str]], packs: PackLibrary
) -> tuple[Topic, ...]:
    awake = {topic.pack: topic for topic in topics}
    for name in packs.always_awake:
        awake.setdefault(name, Topic(pack=name, cue="", weight=1.0, named=True))
    for sentence, facet in said:
        settled = {name for name, topic in awake.items() if topic.weight in (0, 1)}
        mentioned = _mentioned(sentence, facet, settled, packs)
        meant = [topic for topic in mentioned if not _would_redefine(topic, facet, awake, packs)]
        for topic in _with_companions(meant, packs):
            known = awake.setdefault(topic.pack, topic)
            if known is not topic and 0 < known.weight < 1 and topic.pack != pack_of(facet):
                raised = min(1.0, max(topic.weight, known.weight + _PER_FURTHER_MENTION))
                awake[topic.pack] = known.but(weight=round(raised, 2))
    return tuple(awake.values())


def _with_companions(topics: Sequence[Topic], packs: PackLibrary) -> list[Topic]:
    """A mere guess brings no companions, since every question of theirs would rest on it."""
    found = {topic.pack: topic for topic in topics}
    for topic in topics:
        for name in packs.header(topic.pack).also if topic.cue or topic.weight == 1 else ():
            if name not in found or (topic.named and not found[name].named):
                found[name] = topic.but(pack=name)
    return list(found.values())


def _would_redefine(
    topic: Topic, facet: str, awake: Mapping[str, Topic], packs: PackLibrary
) -> bool:
    """Once the idea is told, a word about boilers does not make the product a device."""
    kind = packs.header(topic.pack).kind
    if facet == IDEA or kind == "topic" or topic.pack in awake:
        return False
    is_known = any(t.weight > PASSING_MENTION and (t.cue or t.guessed) for t in awake.values())
    return is_known and (facet, kind) != ("platform", "platform")


def _mentioned(
    sentence: Sentence, facet: str, settled: set[str], packs: PackLibrary
) -> Iterator[Topic]:
    if not (weight := _WEIGHT_BY_FACET.get(facet, PASSING_MENTION)):
        return
    is_idea = facet == IDEA
    cued = packs.woken_by(sentence)
    likely = packs.likely_for(sentence) if is_idea or cued.keys() - settled else {}
    named = {name for name, cue in cued.items() if is_idea and _names_the_product(cue, sentence)}
    general = {name for name in cued if packs.header(name).general}
    trusts = {n: 1.0 if n in named | general else _trust(likely.get(n)) for n in cued}
    has_topic = any(trusts[name] == 1 for name in cued.keys() - general)
    for name, cue in cued.items():
        # "A booking system" is about booking first, and only then a system.
        is_second = has_topic and name in general and packs.header(name).kind == "product"
        trust = PASSING_MENTION if is_second else trusts[name]
        if is_idea or trust >= _WORTH_A_DETOUR:
            is_named = (name in named and not is_second) or packs.is_own(name)
            yield Topic(pack=name, cue=cue.matched, weight=round(weight * trust, 2), named=is_named)
    if features(sentence):
        for name in packs.waking_on("feature"):
            yield Topic(pack=name, cue="", weight=1.0, signal="feature", named=is_idea)
    if is_idea:
        yield from _guesses({n: s for n, s in likely.items() if n not in cued}, has_topic, packs)


def _names_the_product(cue: WakeHit, idea: Sentence) -> bool:
    """Whether the idea is "a rota for…", "a booking system" or "where guests can book"."""
    before = [token for token in idea.tokens if token.end <= cue.start]
    after = read(idea.text[cue.end : cue.end + 4 * _WORDS_NEAR_A_NAME])
    if _PRODUCT_FOLLOWS.fits(after) and not (before and before[-1].word in ("our", "my", "their")):
        return True
    if any(f.doer and f.verb in cue.matched.split() for f in features(idea)):
        return True
    if len(before) > _WORDS_NEAR_A_NAME:
        return False
    return _OPENS_THE_IDEA.fits(read(idea.text[: cue.start])) and _ENDS_A_NAME.fits(after)


def _trust(likelihood: float | None) -> float:
    support = 1.0 if likelihood is None else likelihood / _BORNE_OUT
    return min(1.0, _LONE_CUE + (1 - _LONE_CUE) * support)


def _guesses(likely: Mapping[str, float], has_topic: bool, packs: PackLibrary) -> list[Topic]:
    def is_likely(name: str) -> bool:
        kind = packs.header(name).kind
        # Beside a plain topic a field is often only the setting, as a ward is for a shift swap.
        if kind == "field" and has_topic:
            return False
        # All of such a pack's questions presume it, so a wrong guess costs the most.
        return likely[name] >= (_VERY_LIKELY if kind in ("platform", "audience") else _LIKELY)

    most = PASSING_MENTION if has_topic else 1.0
    best = sorted(filter(is_likely, likely), key=lambda name: -likely[name])[:_MOST_GUESSES]
    weights = {name: round(min(most, likely[name] + 1 - _VERY_LIKELY), 2) for name in best}
    return [Topic(pack=name, cue="", weight=weights[name], guessed=True) for name in best]
