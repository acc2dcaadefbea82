"""Whether a model's version of a statement still says what the person said."""

import re
import unicodedata

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.quantities import quantities
from withme_tui.core.language.sentences import sentences
from withme_tui.core.language.words import STOP_WORDS, count_words, is_unspaced, keywords, words

_LEAST_KEPT_KEYWORDS = 0.5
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

_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
_CLAUSE_END = re.compile(r"[,;:.]\s|\b(?:and|but|if|when|unless|because|so)\b")
_DENIAL = re.compile(
    r"\b(?:no|not|never|none|nobody|nothing|nowhere|neither|without|cannot|unable|unless|except"
    r"|forbid\w*|prohibit\w*|disallow\w*|\w+n't|dont|cant|wont|doesnt|shouldnt)\b"
)
_RESTRICTION = re.compile(r"\b(?:only|solely|exclusively)\b")
# "No more than 5" is a bound, and bounds are compared with their numbers.
_BOUND = re.compile(r"\b(?:no|not|never) (?:\w+ )?(?:(?:more|less|fewer|longer|later) than|exceed)")
_FOREIGN_DENIAL = re.compile(
    r"\b(?:no|nunca|sin|nadie|nada|ning[uú]n\w*|jam[aá]s|não|sem|ninguém|nenhum\w*|ne|pas|sans"
    r"|jamais|aucun\w*|nicht|kein\w*|nie|niemals|niemand|ohne|non|senza|nessun\w*|niet|geen"
    r"|nooit|zonder|не|нет|ни|без|никогда|никто|нельзя|नहीं|لا|ليس|لن|بدون)\b|\bn'"
    r"|ない|ません|なし|無し|なく|[せわらかま]ず|不要|不可|禁止|않|없|금지"
)
_CHINESE_DENIAL = re.compile(
    r"不(?!同|过|仅|管|断|超过)|没|无(?!论)|(?<![区级类特分识性])别|禁止|勿"
)
# Japanese says "must" with two negatives, and "few" with what looks like one.
_NO_DENIAL = re.compile(
    r"な(?:ければ|くては|いと)(?:なら|なり|いけ)(?:ない|ません)|少な[いく]|必ず"
)
_KANA = re.compile("[\u3040-\u30ff]")


def is_foreign(text: str) -> bool:
    """Whether a statement is in a language that the English cues cannot read.

    >>> [is_foreign(t) for t in ("a todo app", "予約を取る", "Los clientes reservan por teléfono")]
    [False, True, True]
    """
    letters = [character for character in text if character.isalpha()]
    latin = sum(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
    if latin < len(letters):
        return (len(letters) - latin) / len(letters) > _OTHER_SCRIPT_SHARE
    found = words(text)
    foreign = sum(word in _FOREIGN_WORDS or not word.isascii() for word in found)
    return foreign >= _FEWEST_FOREIGN_WORDS and foreign > sum(word in STOP_WORDS for word in found)


def is_faithful_rewording(said: str, rewording: str) -> bool:
    """One sentence with the same amounts and the same things denied, on the same subject.

    >>> said = "it should load in under 2 seconds i guess"
    >>> [is_faithful_rewording(said, f"It must load in under {n} seconds.") for n in ("two", 3)]
    [True, False]
    """
    ours, theirs = set(keywords(said)), set(keywords(rewording))
    return (
        words(said) != words(rewording)
        and _is_in_proportion(said, rewording)
        and len(sentences(rewording)) == 1
        and len(ours & theirs) >= _LEAST_KEPT_KEYWORDS * len(ours) > 0
        and _amounts(said, bounds=True) == _amounts(rewording, bounds=True)
        and _other_numbers(said) == _other_numbers(rewording)
        and _deny_the_same(said, rewording, ours & theirs)
        and bool(_RESTRICTION.search(said.lower())) == bool(_RESTRICTION.search(rewording.lower()))
    )


def is_faithful_gloss(said: str, gloss: str) -> bool:
    """English, with the same amounts, and a denial only where the original has one.

    >>> [is_faithful_gloss("予約は30日前まで", f"Book up to {n} days ahead") for n in (30, 3)]
    [True, False]
    """
    if is_unspaced(said):
        same_amounts = _amounts(said, bounds=False) == _amounts(gloss, bounds=False)
    else:
        # Other languages' units and number words are unknown here, so only digits can be checked.
        digits = _digits(said)
        same_amounts = digits == _digits(gloss) and len(quantities(gloss)) <= len(digits)
    return (
        same_amounts
        and words(said) != words(gloss)
        and not is_unspaced(gloss)
        and not is_foreign(gloss)
        and _is_in_proportion(said, gloss)
        and _has_foreign_denial(said) == bool(_denied(gloss))
    )


def _is_in_proportion(said: str, version: str) -> bool:
    return 0 < count_words(version) <= _MOST_GROWTH * count_words(said) + _SPARE_WORDS


def _amounts(text: str, bounds: bool) -> list[tuple[object, ...]]:
    """In order where the language is the same, so that two numbers cannot change places."""
    found = quantities(text)
    if bounds:
        return [(q.value, q.kind, q.per, q.bound, q.kind == "money" and q.unit) for q in found]
    return [*sorted((q.value, q.kind, q.per) for q in found)]


def _other_numbers(text: str) -> list[str]:
    """Versions, years and the lower ends of ranges: digits that are no amount's own."""
    text = unicodedata.normalize("NFKC", text)
    for amount in reversed(quantities(text)):
        own = list(_NUMBER.finditer(text, amount.start, amount.end))[-1:]
        text = "".join(text[: m.start()] + text[m.end() :] for m in own) or text
    return _digits(text)


def _digits(text: str) -> list[str]:
    numbers = _NUMBER.findall(unicodedata.normalize("NFKC", text))
    # Languages differ on the marks, so 1.000 is 1,000 and 2,5 is 2.5.
    return sorted(re.sub(r"[.,](?=\d{3}(?!\d))", "", n).replace(",", ".") for n in numbers)


def _denied(text: str) -> list[set[str]]:
    """For each denial, the keywords of its clause."""
    plain = _BOUND.sub("", straighten(text).lower())
    clauses = _CLAUSE_END.split(plain.replace(" unless ", " if not "))
    return [set(keywords(clause)) for clause in clauses for _ in _DENIAL.finditer(clause)]


def _deny_the_same(said: str, rewording: str, shared: set[str]) -> bool:
    ours, theirs = ([clause & shared for clause in _denied(text)] for text in (said, rewording))
    return len(ours) == len(theirs) and all(
        first <= second or second <= first for first, second in zip(ours, theirs, strict=True)
    )


def _has_foreign_denial(text: str) -> bool:
    text = _NO_DENIAL.sub("", straighten(text).lower())
    is_chinese = is_unspaced(text) and not _KANA.search(text)
    return bool((_CHINESE_DENIAL if is_chinese else _FOREIGN_DENIAL).search(text))
