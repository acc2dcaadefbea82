"""Which topics the person's words wake, and how central each is."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from withme_tui.core.interview.records import Topic
from withme_tui.core.language.clean import straighten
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
_PASSING_MENTION = 0.6
_PER_FURTHER_MENTION = 0.15
_DENIED = re.compile(
    r"\b(?:no|not|never|without|nobody|won't|don't|doesn't|isn't|instead of|rather than)\b"
    r"[^,;.]{0,60}?(?=[,;.]|\bbut\b|\bjust\b|$)|[^、。]{1,20}(?:不要|いりません|いらない)",
    re.IGNORECASE,
)
# At this likelihood about two guesses in three fit, and at the second nine in ten.
_LIKELY, _VERY_LIKELY = 0.44, 0.8
_MOST_GUESSES = 2
# Every question presumes the kind of product, so a wrong guess at it costs the most.
_KINDS_OF_PRODUCT = frozenset("website mobile desktop game bot".split())
_WHERE_IT_RUNS = frozenset("browser_extension bot command_line desktop device".split())
_FIELDS = frozenset("education farm food health".split())
_WHOLE_PRODUCTS = _WHERE_IT_RUNS.union(
    _FIELDS,
    """data_pipeline game infrastructure library management_system migration personal_finance
    property shop showcase sport web_game""".split(),
)
# A cue that nothing else in the idea bears out fits one time in four.
_LONE_CUE, _BORNE_OUT = 0.5, 0.3
_WORTH_A_DETOUR = 0.65


def woken(
    topics: Sequence[Topic], said: Iterable[tuple[str, str]], packs: PackLibrary
) -> tuple[Topic, ...]:
    """The topics after more sentences, each given with the facet it was said about."""
    awake = {topic.pack: topic for topic in topics}
    for sentence, facet in said:
        for topic in _mentioned(_DENIED.sub(",", straighten(sentence)), facet, packs):
            may_name_it = facet == "idea" or (facet == "platform" and topic.pack in _WHERE_IT_RUNS)
            if not may_name_it and _would_redefine(topic, awake):
                continue
            known = awake.setdefault(topic.pack, topic)
            if known is not topic and 0 < known.weight < 1 and topic.pack != pack_of(facet):
                raised = min(1.0, max(topic.weight, known.weight + _PER_FURTHER_MENTION))
                awake[topic.pack] = known.but(weight=round(raised, 2))
    return tuple(awake.values())


def _would_redefine(topic: Topic, awake: Mapping[str, Topic]) -> bool:
    """Once it is known to be a website, a word about boilers does not make it a device."""
    is_known = any(t.weight > _PASSING_MENTION and (t.cue or t.guessed) for t in awake.values())
    return is_known and topic.pack in _WHOLE_PRODUCTS and topic.pack not in awake


def _mentioned(sentence: str, facet: str, packs: PackLibrary) -> Iterator[Topic]:
    if not (weight := _WEIGHT_BY_FACET.get(facet, _PASSING_MENTION)):
        return
    cued = packs.woken_by(sentence)
    likely = packs.likely_for(sentence) if facet == "idea" or any(cued.values()) else {}
    has_topic = False
    for name, cue in cued.items():
        is_judged = bool(cue) and name not in ABOUT_ANY_SITE
        support = likely.get(name, 1.0) / _BORNE_OUT if is_judged else 1.0
        trust = min(1.0, _LONE_CUE + (1 - _LONE_CUE) * support)
        has_topic |= is_judged and trust == 1
        if facet == "idea" or trust >= _WORTH_A_DETOUR:
            yield Topic(pack=name, cue=cue, weight=round(weight * trust, 2) if cue else 1.0)
    if facet != "idea":
        return
    # Beside a plain topic a guess is often only the setting, as a ward is for a shift swap.
    most, left_out = (_PASSING_MENTION, {*cued, *_FIELDS}) if has_topic else (1.0, {*cued})
    for name, share in _guesses({n: share for n, share in likely.items() if n not in left_out}):
        guessed_weight = round(min(most, share + 1 - _VERY_LIKELY), 2)
        yield Topic(pack=name, cue="", weight=guessed_weight, guessed=True)


def _guesses(likely: Mapping[str, float]) -> list[tuple[str, float]]:
    return [
        (name, share)
        for name, share in sorted(likely.items(), key=lambda item: -item[1])
        if share >= (_VERY_LIKELY if name in _KINDS_OF_PRODUCT else _LIKELY)
    ][:_MOST_GUESSES]
