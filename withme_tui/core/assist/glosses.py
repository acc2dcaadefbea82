"""A model's English version of a statement, which the rules count and cue by."""

import unicodedata
from collections.abc import Mapping

from withme_tui.core.interview.ask.waking import woken_by
from withme_tui.core.interview.listen.statements import measured
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import refreshed
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.language.stems import STOP_WORDS
from withme_tui.core.model.interview import Interview

_MOST_GROWTH, _SPARE_WORDS = 2, 6
_OTHER_SCRIPT_SHARE = 1 / 3
_FEWEST_FOREIGN_WORDS = 2
# Little words of Spanish, Portuguese, French, Italian, German and Dutch that English lacks.
_FOREIGN_WORDS = frozenset(
    """el la los las un una unos de del que por para con sin y en es se su al como pero cada debe
    uma um não com dos das em le les une des du et est pas pour avec dans sur qui nous doit chaque
    il di che della non gli sono ogni der die das und ist nicht ein eine einen mit für von zu den
    dem auf wir ich soll muss werden keine het een niet voor wij moet zijn""".split()
)
# A Sentence knows the negations of English, Japanese and Chinese only.
_FOREIGN_DENIAL = Pattern(
    "=no|nunca|=sin|nadie|nada|ningun*|ningún|jamás|não|sem|ninguém|nenhum*|ne|pas|sans|jamais"
    "|aucun*|nicht|kein*|nie|niemals|niemand|ohne|non|senza|nessun*|niet|geen|nooit|zonder"
    "|не|нет|ни|без|никогда|никто|нельзя|नहीं|لا|ليس|لن|بدون|않*|없*|금지*"
)


def is_foreign(sentence: Sentence) -> bool:
    """Whether a statement is in a language that the English cues cannot read.

    >>> [is_foreign(read(t)) for t in ("a todo app", "予約を取る", "Los clientes van en taxi")]
    [False, True, True]
    """
    letters = [character for character in sentence.text if character.isalpha()]
    latin = sum(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
    if latin < len(letters):
        return (len(letters) - latin) / len(letters) > _OTHER_SCRIPT_SHARE
    foreign = sum(word in _FOREIGN_WORDS or not word.isascii() for word in sentence.words)
    english = sum(word in STOP_WORDS for word in sentence.words)
    return foreign >= _FEWEST_FOREIGN_WORDS and foreign > english


def is_faithful_gloss(said: Sentence, gloss: Sentence) -> bool:
    """English, with the same amounts, and a denial only where the original has one."""
    if said.is_unspaced:
        same_amounts, denies = _amounts(said) == _amounts(gloss), _denies(said)
    else:
        # Other languages' units and number words are unknown here, so only digits can be checked.
        digits = _digits(said)
        same_amounts = digits == _digits(gloss) and len(gloss.quantities) <= len(digits)
        denies = _FOREIGN_DENIAL.fits(said)
    return (
        same_amounts
        and denies == _denies(gloss)
        and said.words != gloss.words
        and not (gloss.is_unspaced or is_foreign(gloss))
        and 0 < len(gloss.words) <= _MOST_GROWTH * len(said.words) + _SPARE_WORDS
    )


def with_glosses(state: Interview, glosses: Mapping[str, str], world: Surroundings) -> Interview:
    """Count and cue these statements by their English. They keep their words and their reading."""
    glossed = [
        # A repeat or padding counts for nothing in any language.
        measured(old.but(gloss=gloss)).but(hedged=old.hedged) if old.words else old.but(gloss=gloss)
        for old in state.live
        if (gloss := glosses.get(old.id)) and not (old.gloss or old.rewording)
        if is_foreign(old.sentence) and is_faithful_gloss(old.sentence, read(gloss))
    ]
    if not glossed:
        return state
    wanted = [
        (s.sentence, s.general_facet) for s in glossed if s.role != "exclusion" and not s.source
    ]
    return refreshed(woken_by(state.revised(*glossed), wanted, world), (), world)


def _denies(sentence: Sentence) -> bool:
    return any(c.negated for c in sentence.clauses) or any(t.negated for t in sentence.tokens)


def _amounts(sentence: Sentence) -> list[tuple[float, str, float]]:
    return sorted((amount.value, amount.kind, amount.per) for amount in sentence.quantities)


def _digits(sentence: Sentence) -> list[str]:
    """Without their marks, on which languages differ: 1.000 is 1,000."""
    return sorted(filter(None, ("".join(filter(str.isdigit, word)) for word in sentence.words)))
