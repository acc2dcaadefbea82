"""The role and strength that a sentence's own words give it."""

from typing import NamedTuple

from withme_tui.core.language.patterns import Classes, Pattern
from withme_tui.core.language.sentence import Clause, Sentence, read
from withme_tui.core.model.statements import Role, Strength

_CLASSES = Classes(
    {
        "we": "i we",
        "it": "it this app system site website tool product program service version thing",
        "nice": "nice lovely handy cool great good useful neat fun",
        "release": "v1 mvp launch release version phase scope project now time",
        "lead": ["(and|but|so|oh|also|well|ok|actually|no|sorry|,)+"],
    }
)


def _pattern(*alternatives: str) -> Pattern:
    return Pattern(*alternatives, classes=_CLASSES)


_NOT_WANTED = _pattern(
    "^ @lead? (@we|the? @it)? do not really|even? need|want|require|care|bother !>to !>anyone|anybody|people|them",
    "^ @lead? (@we|the? @it)? (do not need to|do not have to|need not)",
    "^ @lead? @we (will|am|are) not (be|going to)? _? (doing|taking|building|supporting|offering|handling|including|needing|bothering|need|do|bother|build)",
    "^ @lead? (there is)? no need (for|to)", "^ @lead? @we can (do|live|manage) without",
    "^ @lead? (i am|we are)? not (fussed|bothered|interested|worried) (about|in|with)",
    "^ @lead? do not (bother|worry)",
    "(is|are) not really? (needed|necessary|required|wanted|a priority) (for .. @release|yet)? $",
    "(is|are|that is) (+unnecessary|+overkill)",
    "(^|is|are|,) +out of scope (for .. @release|here)? ($|,)", "not in scope", "not part of (this|the|v1)",
    "not (for|in) (now|v1|the first|this @release|the mvp|phase 1|version 1)", "but not now|yet",
    "can|could|will (wait|come later|be added later|be done later) ($|,|until|till|for)",
    "^ @lead? no ..5 (needed|necessary|for now|yet|in v1|to start with|at first) $",
    "^ @lead? (leave|save|park) ... (for|until|till) (later|another @release|v2|phase 2|version 2)",
    "^ @lead? (+forget|+scrap|+ditch|+drop|+skip|leave out) (about|the)? ... (for now|for v1|after all|altogether|idea) ($|,)",
    "必要ありません|必要ない|必要はありません|いらない|いりません|要りません|不要|対象外|範囲外|見送|なくていい|なくても",
)  # fmt: skip
_GIVES_UP = _pattern(
    "^ @lead? (let us)? (+forget|+scrap|+ditch) (about)? (the|that|those) _ _? ($|,)"
)
_COULD = _pattern(
    "+nice to have", "would be .. @nice (if|to|but|too|as well|aswell|though|$|,)", "would not mind|hurt",
    "^ @lead? optional|optionally|bonus", "(is|are|be|as|,) (optional|a bonus|a stretch goal) ($|,)",
    "if (there is|we have|you have|we get) .. time|budget|money", "if time|budget allows|permits",
    "not essential|vital|critical|crucial", "not a (must|deal breaker|dealbreaker)", "low priority",
    "one day|someday|eventually &could|might|maybe|like|love", "(the? @it|@we) could|might !>not",
    "あれば(嬉しい|うれしい|いい)", "あると(嬉しい|うれしい|便利)", "余裕があれば",
)  # fmt: skip
_SHOULD = _pattern(
    "ideally|preferably",
    "(if|where|when) possible",
    "@we would? (prefer|rather)",
    "できれば|なるべく",
)
_UNDECIDED = _pattern(
    "^ @lead? (@we (am|are)?)? still? (not sure|unsure|do not know|have not decided|undecided|can not decide) yet? (whether|if|about|which|what|how|on)",
    "(is|are) still? (undecided|tbd|tbc|to be decided|to be confirmed|an open question)",
    "(do not know|no idea|not sure|dunno) ... (would|might|will|should) know $",
    "(do not know|no idea|not sure|dunno) ,? (ask|check with)",
    "^ (@we|you) (would|will)? (have|need) to (ask|check with)",
    "^ (my|our) _ (does|handles|deals with) all of? that $", "^ (my|our)? _ (might|would) know $",
)  # fmt: skip
_EXAMPLE = _pattern(
    "^ @lead? (for example|for instance|e.g|eg|example ,|say ,|imagine|例えば|たとえば)"
)
_MOTIVE = _pattern(
    "^ @lead? (because|cos|coz|cause|so that|otherwise|that way|that is why|the reason)",
    "^ the (whole)? (point|goal|aim) is", "(ため|ので|から)です $",
)  # fmt: skip
_AS_THINGS_ARE = _pattern(
    "currently|presently|nowadays|manually", "at (the moment|the minute|present)", "right now", "so far",
    "^ @lead? (today|now) ,? @we|they|it|everything|everyone|@person", "as things stand", "used to !<is|be|are",
    "(our|my|the) (current|existing|old) _ _? (is|are|has|does|uses|takes|keeps|only|@verb)", "by hand", "on paper",
    "@we (hate|dread|am sick|are sick|am tired|are tired|am fed up|are fed up)", "drives me|us",
    "last (week|month|year|time|summer|winter|season|night)", "the other day", "yesterday",
    "(it|this) is not (a|an|about|for) ..5 , it is",
    "今は|いまは|現在|現状|これまで|今まで|手作業|手書き|困って|てしまい|てしまう",
)  # fmt: skip
_TROUBLE = _pattern(
    "+forget|forgot|lose|losing|loosing|miss|waste|struggle|complain|chase|chasing|retype",
    "(get|go|goes|went|got|keeps getting) (lost|missing|wrong|stuck|buried|mixed|muddled|forgotten|wiped|ignored)",
    "keep|keeps (_) (,|$|_) &losing|forgetting|missing|having|making|getting|ringing|calling|mixing|breaking",
    "(is|are) .. (mess|chaos|pain|headache|nightmare|hassle|tedious|annoying|useless|killing)",
    "(is|are) too (slow|hard|much|many|long)", "takes (me|us)? (ages|forever|hours|days|all)",
    "(nobody|no one) (knows|notices|remembers|can tell|can find)", "@we have no (way|idea)",
    "@we (can not|never) (tell|find|keep|remember|know|see)", "^ the (problem|issue|trouble) is",
    "大変|ミスが|漏れが|時間がかか",
)  # fmt: skip
_WISH = _pattern(
    "@we would .. like|love", "make sure", "has|have|is got to", "(is|are) (required|mandatory|not? allowed)",
    "^ @lead? need|needs", "needs (a|an|to)", "必要|べき|なければ|たい|ほしい|欲しい|ように",
)  # fmt: skip
_BINDING = ("must", "should", "need to", "have to", "want")
_PEOPLE_TALKING = ("i", "we")


class Sense(NamedTuple):
    """A role and a strength. Without `is_plain` the words allow it, and do not insist on it."""

    role: Role
    strength: Strength | None = None
    is_plain: bool = True


def sense_of(sentence: Sentence) -> Sense | None:
    """What the words themselves say. None for a plain statement, which could be anything.

    >>> [sense_of(read(s))[:2] for s in ("We don't need an app.", "A chart would be nice.")]
    [('exclusion', None), ('requirement', 'could')]
    """
    if _UNDECIDED.fits(sentence) or (sentence.is_question and not sentence.is_fragment):
        return Sense("open")
    if _EXAMPLE.fits(sentence):
        return Sense("example")
    if left_out := _left_out(sentence):
        return left_out
    strength = strength_of(sentence)
    is_as_things_are = _AS_THINGS_ARE.fits(sentence)
    if strength != "must" or _is_demanded(sentence, is_as_things_are):
        return Sense("requirement", strength)
    if _MOTIVE.fits(sentence):
        return Sense("motive")
    if is_as_things_are:
        return Sense("background")
    main = sentence.main
    if main.is_imperative or (main.modal in ("can", "may", "will") and not _complains(sentence)):
        return Sense("requirement", "must")
    if _complains(sentence) or main.is_past:
        return Sense("background", is_plain=False)
    return None


def strength_of(sentence: Sentence) -> Strength:
    """A plain wish is a must, and so is a prohibition. Capitals are meant as RFC 2119 means them."""
    shouted = {token.word for token in sentence.tokens if token.text.isupper()}
    if any(clause.modal == "must" for clause in sentence.clauses):
        return "must"
    if sentence.negated and sentence.main.modal not in ("", "would"):
        return "must"
    if _COULD.fits(sentence) or ("may" in shouted and len(shouted) < len(sentence.words) / 2):
        return "could"
    is_shouted = "should" in shouted and len(shouted) < len(sentence.words) / 2
    return "should" if is_shouted or _SHOULD.fits(sentence) else "must"


def _left_out(sentence: Sentence) -> Sense | None:
    """An exclusion, unless the sentence also asks for something. Then all of it must be kept."""
    is_giving_up = _GIVES_UP.fits(sentence) and not any(c.is_condition for c in sentence.clauses)
    matches = [match for match in _NOT_WANTED.find(sentence) if not match.quoted]
    if not matches and not is_giving_up:
        return None
    end = matches[0].end if matches else sentence.clauses[0].end
    start = matches[0].start if matches else 0
    others = [c for c in sentence.clauses if c.start >= end or c.end <= start]
    if any(clause.is_condition or _asks_for_something(clause) for clause in others):
        return Sense("requirement", strength_of(sentence), is_plain=False)
    return Sense("exclusion", is_plain=bool(matches))


def _asks_for_something(clause: Clause) -> bool:
    part = read(clause.text)
    if _NOT_WANTED.fits(part) or clause.link == "because":
        return False
    turns = clause.link == "but" or part.words[:1] in (("just",), ("only",))
    return turns or bool(clause.modal and clause.modal != "would") or clause.is_imperative


def _is_demanded(sentence: Sentence, is_as_things_are: bool) -> bool:
    binding = [c for c in sentence.clauses if c.modal in _BINDING and not c.is_condition]
    # "At the moment I have to ring them" tells of a chore, and asks for nothing.
    if is_as_things_are or _complains(sentence):
        binding = [c for c in binding if c.modal != "have to" or c.actor.lower() == "it"]
    return any(not clause.is_past for clause in binding) or _WISH.fits(sentence)


def _complains(sentence: Sentence) -> bool:
    """Trouble in a condition is what a rule is for: "If they forget it, send a link"."""
    conditions = [clause for clause in sentence.clauses if clause.is_condition]
    return any(
        not any(clause.start <= match.start < clause.end for clause in conditions)
        for match in _TROUBLE.find(sentence)
    )


def is_about_themselves(sentence: Sentence) -> bool:
    return sentence.main.actor.lower() in _PEOPLE_TALKING
