"""Naming an interview after the thing that is wanted."""

from functools import lru_cache

from withme_tui.core.language.clean import shorten
from withme_tui.core.language.patterns import Classes, Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.language.sentences import sentences
from withme_tui.core.language.verbs import PREPOSITIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import IDEA

_TITLE_LENGTH = 60
_SHORTEST_TITLE, _SHORTEST_UNSPACED_TITLE = 12, 5
# A title comes from the opening words, however long the opening is.
_LOOKED_AT, _SENTENCES_LOOKED_AT = 400, 4
_CLASSES = Classes(
    {
        "filler": """so well um ok okay hi hiya hey hello basically maybe perhaps please right yeah
            actually""",
        "make": "build make create implement develop write have get sort-out set-up",
        "wish": "want need would-like would-love am-going are-going",
        "article": "a an the some my our",
    }
)
_LEAD_IN = Pattern(
    """^ (@filler|,|@wish to?|to|@make|design @article|it so that|building|making
    |@article|(kind|sort) of|way (to|of)|something (for|to|that)|there is
    |(could|can) (we|you|i)|my? idea is|it is|this is
    |(i|we) (really|just)? @wish|(i|we) (am|was|are|were) (sort of|kind of|just)?
    (thinking|wondering|hoping) (of|about|if|for)?|(i|we) have (been told|to))+""",
    classes=_CLASSES,
)
_WISH = Pattern(
    "(@wish|asked me|asked us|wondering if|have been told) {what: _ ...} $", classes=_CLASSES
)
_STORY = Pattern("^ (@filler|,)+? (i|we|me|my|our|they|every)", classes=_CLASSES)
_BECAUSE = Pattern("ので !>す", "ため ,")
_TRACK = Pattern("losing|loosing|lose|keep|keeping track of {what: _ ...} $")
_CHORE = Pattern("(^|and|but|,) {what: _ ..8} (takes|is a pain|is a nightmare|is killing)")
_OWN = Pattern(
    "i|we (run|own|manage|look after|help|work|volunteer) at|with|for? {what: _ ...} $",
    "^ (@filler|,)+? i|we _ (out|!>out) {what: _ ...} $",
    classes=_CLASSES,
)
_TRAILING_OFF = Pattern(
    "(or something|or somthing|or whatever|i guess|i suppose|lol|please|pls) $",
    "が|を (ほしい|欲しい|作りたい) (です|と思っています)? $",
    "(んですが|のですが|んですけど|んです|のです) $",
)
_NAMES_NOTHING = frozenset(
    read(
        """app application something somthing somethin thing tool software system program help way
        hi hiya hey hello simple little small new kind sort really better easier"""
    ).keywords
)
_ENDS_A_TITLE = frozenset("that which where so because without".split())
_INITIALS = frozenset("api cli cms crm erp gui sdk sms tui".split())


def titled(state: Interview) -> Interview:
    """Someone who passed over the opening still gets a title, from what they said first."""
    if given := [statement for statement in state.live if statement.supplement == "title"]:
        return state.but(title=shorten(" ".join(given[-1].text.split()), _TITLE_LENGTH))
    said = [
        s for s in state.live if s.role != "exclusion" and s.form != "code" and not s.supplement
    ]
    naming = [s for s in said if s.facet == IDEA] or [
        s for s in said if not s.asked and not s.source
    ]
    naming = naming or said[:1]
    naming += [s for s in said if naming and s.turn == naming[0].turn and not s.source]
    opening = dict.fromkeys(s.quotation for s in naming[:_SENTENCES_LOOKED_AT])
    return state.but(title=title_of("\n".join(opening)))


@lru_cache(maxsize=1)
def title_of(idea: str) -> str:
    """
    >>> title_of("I want to build a booking system for our clinic, so that nobody waits.")
    'Booking system for our clinic'
    """
    lines = (line.lstrip("# ") for line in idea.splitlines())
    said = [read(each) for line in lines for each in sentences(line[:_LOOKED_AT])]
    said = said[:_SENTENCES_LOOKED_AT]
    if not said:
        return ""
    names = (
        _tidied(name) for find in (_wanted, _trouble, _trade) for s in said if (name := find(s))
    )
    title = next((name for name in names if set(read(name).keywords) - _NAMES_NOTHING), "")
    return _capitalised(shorten(title or _tidied(said[0].text) or said[0].text, _TITLE_LENGTH))


def _wanted(sentence: Sentence) -> str:
    """What a sentence asks for. One that tells of the person names it only after a wish."""
    if sentence.is_unspaced:
        reasons = _BECAUSE.find(sentence)
        rest = sentence.text[reasons[-1].end :].lstrip("、") if reasons else ""
        return rest if len(rest) > _SHORTEST_UNSPACED_TITLE else sentence.text
    rest = _after_lead_in(sentence)
    if not _STORY.fits(sentence):
        return rest
    if (wish := _WISH.first(sentence)) and not wish.negated:
        return wish["what"]
    return "" if _STORY.fits(read(rest)) else rest


def _trouble(sentence: Sentence) -> str:
    if lost := _TRACK.first(sentence):
        # "Where they all are" names nothing, and what "they" are was said before it.
        is_named = {"they", "them", "it", "everything"}.isdisjoint(read(lost["what"]).words)
        what = lost["what"] if is_named else _trade(sentence)
        return f"Keeping track of {what}" if what else ""
    chores = (found["what"] for found in _CHORE.find(sentence))
    return next((chore for chore in chores if read(chore).words[0].endswith("ing")), "")


def _trade(sentence: Sentence) -> str:
    found = _OWN.first(sentence)
    if found is None:
        return ""
    what = read(found["what"])
    end = next((t.start for t in what.tokens[1:] if t.word in ("and", "but", "to")), None)
    return what.text[:end]


def _after_lead_in(sentence: Sentence) -> str:
    lead_in = _LEAD_IN.first(sentence)
    # "Design-system docs" opens with no request to design.
    if lead_in is None or sentence.text[lead_in.end : lead_in.end + 1] not in (" ", ",", ":"):
        return sentence.text
    return sentence.text[lead_in.end :].lstrip(" ,:") or sentence.text


def _tidied(name: str) -> str:
    """The name up to its first pause, and without what trails off."""
    sentence = read(_after_lead_in(read(name.strip())))
    is_short = len(sentence.text) <= _TITLE_LENGTH
    title = sentence.text
    for place, token in enumerate(sentence.tokens):
        # "Python library" alone names nothing, so what it does is kept.
        is_link = token.word in _ENDS_A_TITLE and not is_short and place > 3
        is_link = is_link and not (token.word == "which" and _asks_which(sentence, place))
        is_pause = token.kind == "pause" and token.word != ")" and not token.quoted
        if token.start >= _SHORTEST_TITLE and (is_link or is_pause):
            title = title[: token.start]
            break
    title = title.rstrip(" .!?。")
    while (trailing := _TRAILING_OFF.first(read(title))) and trailing.start:
        title = title[: trailing.start].rstrip(" ,")
    if len(title) <= _TITLE_LENGTH:
        return title
    # A whole phrase less reads better than half of one.
    whole = read(title)
    breaks = [
        token.start
        for place, token in enumerate(whole.tokens)
        if token.word in PREPOSITIONS - {"of", "without"} | {"and", "or"}
        and 20 < token.start <= _TITLE_LENGTH + 1
        and not _dangles(whole, place)
    ]
    return title[: breaks[-1]].rstrip() if breaks else title


def _asks_which(sentence: Sentence, place: int) -> bool:
    """In "who has which tool" and "on which field" it opens no clause that could be left off."""
    before = {token.word.partition("'")[0] for token in sentence.tokens[:place]}
    return _dangles(sentence, place) or "who" in before


def _dangles(sentence: Sentence, place: int) -> bool:
    """Whether a cut before this word would leave the title on "on", "and" or the like."""
    return sentence.tokens[place - 1].word in PREPOSITIONS | {"and", "or"}


def _capitalised(title: str) -> str:
    first_word = title.partition(" ")[0].rstrip(",")
    if not (first_word.isalpha() and first_word.islower()):
        return title
    capitals = len(first_word) if first_word in _INITIALS else 1
    return title[:capitals].upper() + title[capitals:]
