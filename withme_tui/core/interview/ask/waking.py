"""Which topics the person's words wake, and how central each is."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from withme_tui.core.interview.ask.topics import SIDE_TOPIC
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.clean import straighten
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Topic
from withme_tui.core.packs.library import ABOUT_ANY_SITE, PackLibrary, pack_of

# How central a topic is, by what the person was talking about when it came up.
_WEIGHT_BY_FACET = {
    "idea": 1.0,
    "platform": 0.9,
    "functions": 0.8,
    "today": 0.3,
    "problem": 0.5,
    "out_of_scope": 0,
}
_PASSING_MENTION = SIDE_TOPIC
_PER_FURTHER_MENTION = 0.15
_DENIED = re.compile(
    r"\b(?:no|not|never|without|nobody|won't|don't|doesn't|isn't|instead of|rather than)\b"
    r"[^,;.]{0,60}?(?=[,;.]|\bbut\b|\bjust\b|$)|[^、。]{1,20}(?:不要|いりません|いらない)",
    re.IGNORECASE,
)
# Of the guesses above the first likelihood, about seven in ten fit.
_LIKELY, _VERY_LIKELY = 0.44, 0.8
_MOST_GUESSES = 2
# Every question presumes the kind of product, so a wrong guess at it costs the most.
_KINDS_OF_PRODUCT = frozenset("website mobile desktop game bot".split())
_WHERE_IT_RUNS = frozenset(
    "browser_extension bot command_line desktop device screens website".split()
)
_FIELDS = frozenset("education farm food health".split())
_WHOLE_PRODUCTS = _WHERE_IT_RUNS.union(
    _FIELDS,
    """data_pipeline game infrastructure library management_system migration personal_finance
    property shop showcase sport web_game work_system""".split(),
)
# A cue that nothing else in the idea bears out fits one time in four.
_LONE_CUE, _BORNE_OUT = 0.5, 0.3
_WORTH_A_DETOUR = 0.65
_PRODUCT_WORDS = ("system", "app", "tool", "site", "website", "platform")
_ANY_SYSTEM = "work_system"
# No sample idea is labelled with these, so the table of signs cannot speak for them.
NO_TOPIC_OF_THEIR_OWN = ABOUT_ANY_SITE | {_ANY_SYSTEM}


def woken_by(
    state: Interview, said: Sequence[tuple[Sentence, str]], world: Surroundings
) -> Interview:
    """Wake the topics of more sentences, each given with the facet it was said about."""
    texts = [(sentence.text, facet) for sentence, facet in said]
    return state.but(topics=woken(state.topics, texts, world.packs))


def woken(
    topics: Sequence[Topic], said: Iterable[tuple[str, str]], packs: PackLibrary
) -> tuple[Topic, ...]:
    """The topics after more sentences, each given with the facet it was said about."""
    awake = {topic.pack: topic for topic in topics}
    for sentence, facet in said:
        settled = {name for name, topic in awake.items() if topic.weight in (0, 1)}
        mentioned = list(_mentioned(_DENIED.sub(",", straighten(sentence)), facet, settled, packs))
        stray = [topic for topic in mentioned if _would_redefine(topic, facet, awake)]
        # The site packs that would have woken with one share its cue, and stay asleep with it.
        cues = {topic.cue for topic in stray}
        stray += [t for t in mentioned if t.pack in ABOUT_ANY_SITE and t.cue in cues]
        for topic in (topic for topic in mentioned if topic not in stray):
            known = awake.setdefault(topic.pack, topic)
            if known is not topic and 0 < known.weight < 1 and topic.pack != pack_of(facet):
                raised = min(1.0, max(topic.weight, known.weight + _PER_FURTHER_MENTION))
                awake[topic.pack] = known.but(weight=round(raised, 2))
    return tuple(awake.values())


def _would_redefine(topic: Topic, facet: str, awake: Mapping[str, Topic]) -> bool:
    """Once it is known to be a website, a word about boilers does not make it a device."""
    if facet == "idea" or (facet == "platform" and topic.pack in _WHERE_IT_RUNS):
        return False
    is_known = any(t.weight > _PASSING_MENTION and (t.cue or t.guessed) for t in awake.values())
    return is_known and topic.pack in _WHOLE_PRODUCTS and topic.pack not in awake


def _mentioned(sentence: str, facet: str, settled: set[str], packs: PackLibrary) -> Iterator[Topic]:
    if not (weight := _WEIGHT_BY_FACET.get(facet, _PASSING_MENTION)):
        return
    cued = packs.woken_by(sentence)
    needs_judging = facet == "idea" or any(cued[name] for name in cued.keys() - settled)
    likely = packs.likely_for(sentence) if needs_judging else {}
    trusts = {
        name: 1.0 if _names_the_product(cue, sentence) else _trust(likely.get(name))
        for name, cue in cued.items()
        if cue
    }
    has_topic = any(
        trust == 1 for name, trust in trusts.items() if name not in NO_TOPIC_OF_THEIR_OWN
    )
    for name, cue in cued.items():
        trust = 1.0 if name in NO_TOPIC_OF_THEIR_OWN else trusts.get(name, 1.0)
        if has_topic and name in NO_TOPIC_OF_THEIR_OWN and cue == cued.get(_ANY_SYSTEM):
            # "A booking system" is about booking first.
            trust = _PASSING_MENTION
        if facet == "idea" or trust >= _WORTH_A_DETOUR:
            yield Topic(pack=name, cue=cue, weight=round(weight * trust, 2) if cue else 1.0)
    if facet != "idea":
        return
    # Beside a plain topic a guess is often only the setting, as a ward is for a shift swap.
    most, left_out = (_PASSING_MENTION, {*cued, *_FIELDS}) if has_topic else (1.0, {*cued})
    for name, share in _guesses({n: share for n, share in likely.items() if n not in left_out}):
        guessed_weight = round(min(most, share + 1 - _VERY_LIKELY), 2)
        companions = packs.companions(name) if guessed_weight == 1 else ()
        for each in (name, *companions):
            yield Topic(pack=each, cue="", weight=guessed_weight, guessed=True)


def _names_the_product(cue: str, sentence: str) -> bool:
    """
    >>> _names_the_product("booking", "A booking system for a dental clinic")
    True
    """
    return sentence.lower().partition(f"{cue} ")[2].startswith(_PRODUCT_WORDS)


def _trust(likelihood: float | None) -> float:
    support = 1.0 if likelihood is None else likelihood / _BORNE_OUT
    return min(1.0, _LONE_CUE + (1 - _LONE_CUE) * support)


def _guesses(likely: Mapping[str, float]) -> list[tuple[str, float]]:
    return [
        (name, share)
        for name, share in sorted(likely.items(), key=lambda item: -item[1])
        if share >= (_VERY_LIKELY if name in _KINDS_OF_PRODUCT else _LIKELY)
    ][:_MOST_GUESSES]
