"""English plurals and articles, for putting a person's nouns into a question."""

import re
from functools import lru_cache

_IRREGULAR_PLURALS = {
    "person": "people",
    "child": "children",
    "man": "men",
    "woman": "women",
    "shelf": "shelves",
    "knife": "knives",
    "quiz": "quizzes",
    "analysis": "analyses",
    "diagnosis": "diagnoses",
    "criterion": "criteria",
    "hero": "heroes",
    "tomato": "tomatoes",
    "potato": "potatoes",
    "movie": "movies",
    "cookie": "cookies",
    "calorie": "calories",
    "cache": "caches",
    "status": "statuses",
    "bus": "buses",
    "bonus": "bonuses",
    "virus": "viruses",
    "campus": "campuses",
    "alias": "aliases",
    "menu": "menus",
    "api": "apis",
    "kpi": "kpis",
    "sku": "skus",
    "news": "news",
    "series": "series",
    "species": "species",
}
_IRREGULAR_SINGULARS = {many: one for one, many in _IRREGULAR_PLURALS.items()}
_VOWEL_SOUND = re.compile(
    r"(?i:(?!uni|us[eau]|uti|url|eu|one\b)[aeiou]|hour|honest)|[FHLMNRSX][A-Z-]"
)


@lru_cache(maxsize=8192)
def singular(noun: str) -> str:
    """
    >>> [singular(n) for n in ("entries", "classes", "people", "address", "time slots")]
    ['entry', 'class', 'person', 'address', 'time slot']
    """
    before, space, last = noun.rpartition(" ")
    if last in _IRREGULAR_SINGULARS:
        last = _IRREGULAR_SINGULARS[last]
    elif last in _IRREGULAR_PLURALS or len(last) <= 3 or last.endswith(("ss", "us", "is")):
        pass
    elif last.endswith("ies") and len(last) > 4:
        last = last[:-3] + "y"
    elif last.endswith(("sses", "xes", "ches", "shes")):
        last = last[:-2]
    else:
        last = last.removesuffix("s")
    return before + space + last


def is_plural(name: str) -> bool:
    """
    >>> is_plural("QR codes"), is_plural("address"), is_plural("club's")
    (True, False, False)
    """
    return singular(name.lower()) != name.lower() and not name.endswith("'s")


def plural(noun: str) -> str:
    """
    >>> [plural(n) for n in ("entry", "class", "person", "time slot", "survey")]
    ['entries', 'classes', 'people', 'time slots', 'surveys']
    """
    before, space, last = noun.rpartition(" ")
    if last in _IRREGULAR_PLURALS:
        last = _IRREGULAR_PLURALS[last]
    elif re.search(r"[^aeiou]y$", last):
        last = last[:-1] + "ies"
    else:
        last += "es" if last.endswith(("s", "x", "z", "ch", "sh")) else "s"
    return before + space + last


def verb_forms(word: str) -> tuple[str, ...]:
    """What the plain form of a verb might be.

    >>> "manage" in verb_forms("managing"), "log" in verb_forms("logging"), verb_forms("adds")
    (True, True, ('adds', 'add'))
    """
    stem = word.removesuffix("ing")
    return word, singular(word), *((stem, stem + "e", stem[:-1]) if stem != word else ())


def with_article(noun: str) -> str:
    """
    >>> [with_article(n) for n in ("order", "user", "SMS", "booking")]
    ['an order', 'a user', 'an SMS', 'a booking']
    """
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"


def listed(items: list[str]) -> str:
    """
    >>> listed(["Data", "Behavior", "Quality"])
    'Data, Behavior and Quality'
    """
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "statement"), counted(2, "statement")
    ('1 statement', '2 statements')
    """
    return f"{number:,} {noun if number == 1 else plural(noun)}"
