"""English verbs, their forms, and the small words that stand round them."""

from functools import cache, lru_cache

from withme_tui.core.language.inflect import verb_forms
from withme_tui.core.language.lexicon import lexicon

MODALS = frozenset("must shall should can could may might will would ought".split())
BE = frozenset("am is are was were be been being".split())
HELPERS = MODALS | (BE - {"be", "been", "being"}) | frozenset("do does did has have had".split())
SUBJECTS = frozenset(
    """i we you he she it they nobody everyone everybody anyone anybody someone somebody nothing
    everything there""".split()
)
DETERMINERS = frozenset(
    """a an the each every my our their his her its your all any no some several many these those
    this both either neither another""".split()
)
PREPOSITIONS = frozenset(
    """of for with without about by from between in on at to into onto over under per via through
    within across during than as like against""".split()
)
_ADVERBS = frozenset(
    """not never also just only then still always ever even already often sometimes please now all
    both either first longer maybe perhaps rather""".split()
)
_PAST = dict(
    pair.split(":")
    for pair in """was:be were:be been:be had:have did:do done:do went:go gone:go got:get made:make
    took:take taken:take gave:give given:give sent:send kept:keep paid:pay said:say saw:see seen:see
    told:tell wrote:write written:write built:build bought:buy sold:sell lost:lose found:find
    ran:run came:come left:leave held:hold knew:know known:know thought:think meant:mean spent:spend
    broke:break broken:break chose:choose chosen:choose forgot:forget forgotten:forget shown:show
    hid:hide hidden:hide lent:lend began:begin became:become brought:bring caught:catch fell:fall
    felt:feel grew:grow met:meet rang:ring threw:throw thrown:throw understood:understand""".split()
)


@lru_cache(maxsize=8192)
def plain_verb(word: str) -> str:
    """The plain form of a known verb, and otherwise nothing.

    >>> [plain_verb(word) for word in ("managing", "logged", "copies", "paid", "table")]
    ['manage', 'log', 'copy', 'pay', '']
    """
    if word in BE or word in ("has", "does", "goes"):
        return {"has": "have", "does": "do", "goes": "go"}.get(word, "be")
    forms = verb_forms(word)
    if word.endswith("ed"):
        forms += (word[:-1], word[:-2], word[:-3], word[:-3] + "y")
    return _PAST.get(word) or next((form for form in forms if form in _known()), "")


def is_past_form(word: str) -> bool:
    return word in _PAST or (word.endswith("ed") and not word.endswith("eed") and len(word) > 3)


def is_adverb(word: str) -> bool:
    is_formed = (
        word.endswith("ly") and not word.endswith(("fly", "ply", "family")) and word != "rely"
    )
    return word in _ADVERBS or is_formed or word == "simply"


@cache
def _known() -> frozenset[str]:
    lists = lexicon()
    listed = lists.verbs | lists.feature_verbs | lists.keeping_verbs | lists.other_verbs
    return frozenset(verb.split()[0] for verb in listed) | {"be", "have", "do"}
