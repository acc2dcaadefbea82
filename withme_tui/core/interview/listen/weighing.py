"""Weighing what speaks for each facet in a sentence: cues, hints, frames and subject words."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.interview.listen.framing import Framing, framing
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.packs.library import BASE, LoadedPack, pack_of
from withme_tui.core.packs.model import Facet

CUE, _PER_EXTRA_WORD, HINT = 2.0, 0.5, 1.0
# A frame outweighs any one cue, and what else speaks for the same facet adds only a little.
_FRAME, _PER_EXTRA_FRAME = 3.2, 0.5
# One, two, or more words of a facet's subject. They count for less beside a verb such as "show".
_SUBJECT_WORDS, _SHARE_WHEN_ACTING = (0.0, 1.3, 2.1, 2.6), 0.5
# A topic's own cue is more telling than the base pack's.
_TOPIC_BONUS = 0.25
# Most of what people volunteer is something the product should do.
DEFAULT_FACET, _DEFAULT_LEAD = "functions", 1.2
# "People can…" makes a feature likelier than any one word in it, such as "password".
_FEATURE_LEAD = 2.2
# Hints such as "we", "can" and "if" hold an answer in place but say little about a stray sentence.
_LOOSE_HINT_SHARE = 0.3
_REASON = Pattern("so that", "in order that")
_MOST_READ = 600


class Clues(NamedTuple):
    """The evidence in one sentence."""

    facets: dict[str, Facet]
    scores: dict[str, float]
    cued: list[str]
    """The facets with a cue or a frame."""
    passing: set[str]
    """Those of the base pack that one word alone speaks for."""
    subjects: dict[str, float]
    """What the words of each facet's subject are worth."""
    is_feature: bool


def clues_in(sentence: Sentence, packs: Sequence[LoadedPack]) -> Clues:
    """Frames and subject words count only when `packs` starts with the base pack."""
    sentence = _without_its_reason(sentence)
    framed = framing(sentence)
    facets: dict[str, Facet] = {}
    strengths: dict[str, dict[int, float]] = defaultdict(dict)
    is_sure: dict[str, bool] = {}
    for pack in packs:
        for hit in pack.cues.find(sentence):
            name, kind = hit.key
            if kind == "when" or name in framed.ruled_out:
                continue
            strength = HINT
            if kind == "cues":
                strength = CUE + _PER_EXTRA_WORD * hit.cue.count(" ")
                strength += _TOPIC_BONUS * (pack.name != BASE)
                is_sure[name] = is_sure.get(name, False) or strength > CUE
            facets[name] = pack.facets[name]
            # Cues that end on the same word are one piece of evidence.
            strengths[name][hit.end] = max(strength, strengths[name].get(hit.end, 0))
    scores = {name: sum(found.values()) for name, found in strengths.items()}
    has_base = bool(packs) and packs[0].name == BASE
    subjects = _subjects(framed) if has_base else {}
    subjects = {name: worth for name, worth in subjects.items() if name in packs[0].facets}
    facets |= {name: packs[0].facets[name] for name in subjects}
    for name in sorted(framed.stated) if has_base else ():
        if name != DEFAULT_FACET and name in packs[0].facets:
            facets[name], is_sure[name] = packs[0].facets[name], True
            scores[name] = _FRAME + _PER_EXTRA_FRAME * scores.get(name, 0)
    for name in is_sure:
        # A topic's facet is the sharper home for whatever speaks for the one it covers.
        if facets[name].covers in is_sure:
            scores[name] = max(scores[name], scores[facets[name].covers] + _TOPIC_BONUS)
    passing = {name for name, sure in is_sure.items() if not sure}
    return Clues(facets, scores, list(is_sure), passing, subjects, DEFAULT_FACET in framed.stated)


def _without_its_reason(sentence: Sentence) -> Sentence:
    """A reason names things that it does not decide. Nor does anything past a page."""
    reason = _REASON.first(sentence) if len(sentence.text) <= _MOST_READ else None
    return read(sentence.text[: reason.start if reason and reason.start else _MOST_READ])


def _subjects(framed: Framing) -> dict[str, float]:
    share = _SHARE_WHEN_ACTING if framed.is_acting or DEFAULT_FACET in framed.stated else 1
    most = len(_SUBJECT_WORDS) - 1
    return {name: share * _SUBJECT_WORDS[min(n, most)] for name, n in framed.touched.items()}


def attraction(name: str, clues: Clues) -> float:
    """How strongly the sentence is drawn to a facet when nothing was asked."""
    score = clues.scores.get(name, 0.0)
    if name == DEFAULT_FACET:
        is_general = clues.is_feature and not any(pack_of(cued) != BASE for cued in clues.cued)
        return (_FEATURE_LEAD if is_general else _DEFAULT_LEAD) + score * _LOOSE_HINT_SHARE
    is_loose = name not in clues.cued and clues.facets[name].dimension in ("purpose", "quality")
    score *= _LOOSE_HINT_SHARE if is_loose else 1
    # A word is often both a hint and part of the subject, and must not count twice.
    weaker, stronger = sorted((score, clues.subjects.get(name, 0.0)))
    return stronger + _LOOSE_HINT_SHARE * weaker
