"""Reading a choice that was made in words. It counts only when it can mean one thing."""

from collections.abc import Callable
from typing import NamedTuple

from withme_tui.core.conflicts.amounts import measure_alike
from withme_tui.core.interview.listen.remarks import (
    conversation_words,
    has_digits,
    remarks_in,
    substance,
)
from withme_tui.core.interview.listen.sorting import pieces
from withme_tui.core.language.patterns import Classes, Pattern
from withme_tui.core.language.sentence import Quantity, Sentence, Token, read
from withme_tui.core.language.signals import is_demand
from withme_tui.core.language.stems import stem

EARLIER, LATER, BOTH = 1, 2, 3
ACCEPT, CORRECT, DEEPER = 1, 2, 3
YES, NO = 1, 2

_NO_CHOICE = 0
_LONGEST_CHOICE = 400
_MOST_STRAY_WORDS = 2
_CLASSES = Classes(
    {
        "earlier": "first 1st earlier before former old older original originally previous top"
        " 先 前 最初",
        "later": "second 2nd later latter last new newer newest latest recent bottom 後 あと",
    }
)
_SIDE = {
    side: Pattern(
        f"the|my|keep|use|with|said|wrote|typed|put more|most? @{name}",
        f"@{name} one|answer|version|statement|figure|is|wins|stands|please|の|です",
        f"^ (=option|=number|keep|use)? {side} (,|$)",
        classes=_CLASSES,
    )
    for side, name in ((EARLIER, "earlier"), (LATER, "later"))
}
_BARE_SIDE = {
    side: Pattern(f"^ @{name} $", classes=_CLASSES)
    for side, name in ((EARLIER, "earlier"), (LATER, "later"))
}
_BOTH = Pattern(
    "both|両方|どちらも",
    "^ (=option|=number)? 3 $",
    "(not|no) a? conflict|contradict|contradiction|clash",
    "(are|about) two? different|separate|unrelated",
    "nothing to do with each other",
)
_UNSURE = Pattern("maybe|perhaps|possibly|might|unsure|guess", "not sure|certain")
_REJECTS = Pattern("wrong|typo|mistake|outdated|drop|delete|remove|scrap|forget|ignore|lose|間違")
_CHOICE_WORDS = frozenset(
    map(
        stem,
        """keep use stick stay stand hold apply true correct right answer version statement option
        number two wrong typo mistake outdated drop delete remove scrap forget ignore lose count
        said wrote typed put meant one win figure value amount
        obviously course sure definitely yes yeah case
        方 ほう 正しい 必要 残す 発言""".split(),
    )
)
_QUALIFIES = Pattern(
    "^ (but|except|unless|only|just|apart|other than|if|when|as long as|provided|for)",
    "^ (though|although)",
    "だけ|のみ|以外|ただし|場合",
)
_DEEPER = Pattern("(go|dig)? deeper", "(ask me?)? more (questions|$)", "keep going", "もっと")
_OBJECTS = Pattern(
    "+wrong|incorrect|missing|misread|mistake|error|rubbish|nonsense",
    "~right|correct|true|good|happy|meant|said|want|capture|accept",
    "~approve|sign|agree|ready|complete|finished|there|ok",
    "^ (i want to|need to|let me)? (correct|change|edit|fix) (something|it|that|a thing)",
    "違い|間違|訂正",
)
_ABOUT_THE_SPEC = frozenset(
    map(
        stem,
        """purpose data behavior behaviour constraints quality idea summary spec section part line
        list requirement statement bit few couple several half first second third last heading read
        wrote written sign meant said capture""".split(),
    )
)
_HALF_HEARTED = Pattern("^ (mostly|almost|nearly|partly|close|sort of|kind of) (right|there)? $")
_APPROVES = Pattern(
    "happy|satisfied|pleased|accurate|perfect|excellent|brilliant|fantastic|approved|agreed|rite",
    "^ ack $",
    "what i|we (had in mind|wanted|meant|was after|were after|asked for)",
    "(captured|captures|nailed|got it|sums it up|exactly|bang on|sign .. off|good to go)",
)
_POINTS_AT_THE_READ_BACK = Pattern("^ ..3 (that|this) (is|was|has|all)", "you have|did|got|are")
_SIGNS_OFF = Pattern("^ (done|finish|finished|save|ship) it? $")


class Chosen(NamedTuple):
    """What a reply to a choice comes to."""

    choice: int | None = None
    """Set only when the reply is unambiguous and unqualified."""
    words: str = ""
    """The part that is about the choice."""
    rest: str = ""
    """The part that is to be heard like any other words."""
    named: int | None = None
    """The one choice that it points at, even if it goes on to qualify it."""
    is_qualified: bool = False

    @property
    def is_attempt(self) -> bool:
        return bool(self.words)


def side_chosen(text: str, kind: str, earlier: Sentence, later: Sentence) -> Chosen:
    """
    >>> sides = read("Up to 25 MB."), read("Up to 2 GB.")
    >>> [side_chosen(text, "conflict", *sides).choice
    ...  for text in ("the first one", "not the first", "2 GB", "the first, no the second")]
    [1, 2, 2, None]
    """
    yes_and_no = {"correction": (LATER, BOTH), "related": (BOTH, _NO_CHOICE)}.get(kind)

    def meant(piece: Sentence, is_alone: bool) -> set[int] | None:
        if sides := _sides_named(piece, is_alone):
            return sides
        if quoted := is_alone and _side_quoted(piece, earlier, later):
            return {quoted}
        if _is_only_talk(piece):
            return set()
        if _opens_with_a_side(piece, (earlier, later)):
            return {_NO_CHOICE}
        is_about_the_pair = is_alone and any(side.fits(piece) for side in _SIDE.values())
        return {_NO_CHOICE} if is_about_the_pair and _adds_nothing(piece) else None

    chosen = _chosen(text, meant)
    if not chosen.named and (plain := yes_or_no(text)).named and plain.words == chosen.words:
        side = yes_and_no[plain.named - 1] if yes_and_no else _NO_CHOICE
        # "Yes, but only on Sundays" says that both hold, and how.
        is_plain = plain.choice or side == BOTH
        return plain._replace(choice=side or None if is_plain else None, named=side or None)
    return chosen._replace(choice=BOTH) if chosen.named == BOTH else chosen


def yes_or_no(text: str) -> Chosen:
    def meant(piece: Sentence, is_alone: bool) -> set[int] | None:
        remarks = remarks_in(piece)
        if remarks - {"yes", "no", "courtesy"}:
            return None
        return {n for n, name in ((YES, "yes"), (NO, "no")) if name in remarks} if remarks else None

    return _chosen(text, meant)


def verdict_on_spec(text: str) -> Chosen:
    """
    >>> [verdict_on_spec(s).choice for s in ("Looks right, thanks", "The data is wrong", "Hmm")]
    [1, 2, None]
    """

    def meant(piece: Sentence, is_alone: bool) -> set[int] | None:
        remarks = remarks_in(piece)
        if (deeper := _DEEPER.find(piece)) and not substance(piece, deeper) and not piece.negated:
            return {DEEPER}
        objections = [] if "yes" in remarks and piece.negated else _OBJECTS.find(piece)
        own = substance(piece, objections, _ABOUT_THE_SPEC)
        if "yes" in remarks and not objections and not _HALF_HEARTED.fits(piece):
            return {CORRECT if piece.is_question else ACCEPT}
        if remarks & {"no", "off_topic"} or (objections and all(map(_is_an_id, own))):
            return {CORRECT}
        if _HALF_HEARTED.fits(piece):
            return {CORRECT}
        if "finish" in remarks or _SIGNS_OFF.fits(piece):
            return {CORRECT if piece.is_question else ACCEPT}
        if not substance(piece, _APPROVES.find(piece), _ABOUT_THE_SPEC | conversation_words()):
            is_plain = not (piece.negated or piece.is_question or _QUALIFIES.fits(piece))
            if is_plain and _APPROVES.fits(piece):
                return {ACCEPT}
            if not remarks:
                return {_NO_CHOICE}
        if remarks:
            return set() if remarks <= {"courtesy", "none"} else None
        if is_alone and _POINTS_AT_THE_READ_BACK.fits(piece) and _adds_nothing(piece):
            return {CORRECT if objections else _NO_CHOICE}
        return None

    chosen = _chosen(text, meant, prefer=CORRECT)
    return chosen._replace(choice=chosen.named) if chosen.named == CORRECT else chosen


def _chosen(
    text: str, meant: Callable[[Sentence, bool], set[int] | None], prefer: int | None = None
) -> Chosen:
    """Read the reply's opening for as long as it is about the choice. `meant` says what one piece
    points at, or None when it is about something else."""
    spans = pieces(read(text[:_LONGEST_CHOICE]))
    named: set[int] = set()
    end = 0
    for start, stop in spans:
        piece = read(text[start:stop].strip(" ,;:-–—、"))
        if (pointed := meant(piece, len(spans) == 1)) is None:
            break
        named, end = named | pointed, stop
    rest = text[end:].lstrip(" ,.;:!-–—、。") if end else text
    only = prefer if prefer in named else next(iter(named)) if len(named) == 1 else None
    is_qualified = bool(only and rest) and _QUALIFIES.fits(read(rest[:_LONGEST_CHOICE]))
    choice = None if is_qualified else only
    return Chosen(choice, text[:end].strip(" ,;:-–—、"), rest, only, is_qualified)


def _sides_named(piece: Sentence, is_alone: bool) -> set[int]:
    if (both := _BOTH.find(piece)) and not substance(piece, both, _CHOICE_WORDS):
        return {EARLIER, LATER} if both[0].negated and both[0].text.lower() == "both" else {BOTH}
    found = {
        side: pattern.find(piece) or (_BARE_SIDE[side].find(piece) if is_alone else [])
        for side, pattern in _SIDE.items()
    }
    matches = [match for matches in found.values() for match in matches]
    if not matches or substance(piece, matches, _CHOICE_WORDS):
        return set()
    if piece.is_question or _UNSURE.fits(piece):
        return {EARLIER, LATER}
    return {
        EARLIER + LATER - side if _is_turned_down(piece, match.start) else side
        for side, matches in found.items()
        for match in matches
    }


def _is_turned_down(piece: Sentence, offset: int) -> bool:
    clause = next(c for c in reversed(piece.clauses) if c.start <= offset or c is piece.clauses[0])
    is_denied = any(token.word == "not" for token in clause.tokens)
    return is_denied != _REJECTS.fits(read(clause.text))


def _side_quoted(piece: Sentence, earlier: Sentence, later: Sentence) -> int | None:
    """The choice made by quoting one side, as when "30 seconds" is only in the later."""
    own = {
        token.stem
        for token in substance(piece, allowed=_CHOICE_WORDS)
        if not any(amount.start <= token.start < amount.end for amount in piece.quantities)
    }
    sides = [
        number
        for number, side in enumerate((earlier, later), 1)
        if own <= {*side.keywords} and all(_is_given_in(side, piece, a) for a in piece.quantities)
    ]
    is_doubtful = piece.is_question or piece.negated or _UNSURE.fits(piece) or _REJECTS.fits(piece)
    return sides[0] if piece.quantities and len(sides) == 1 and not is_doubtful else None


def _opens_with_a_side(piece: Sentence, sides: tuple[Sentence, Sentence]) -> bool:
    """In "2 the manager signs" the number may be a choice or an amount, so it is asked again."""
    numbered = dict(zip((str(EARLIER), str(LATER)), sides, strict=True))
    side = numbered.get(piece.tokens[0].text) if piece.tokens else None
    return side is not None and not {*side.keywords}.isdisjoint(piece.keywords)


def _is_given_in(side: Sentence, piece: Sentence, amount: Quantity) -> bool:
    typed = {token.word for token in piece.tokens if amount.start <= token.start < amount.end}
    return typed <= {*side.words} or any(
        measure_alike(amount, its) and amount.value == its.value for its in side.quantities
    )


def _is_only_talk(piece: Sentence) -> bool:
    remarks = remarks_in(piece)
    is_empty = not (remarks or substance(piece) or piece.negated or _UNSURE.fits(piece))
    return is_empty or (bool(remarks) and remarks <= {"yes", "no", "courtesy"})


def _adds_nothing(piece: Sentence) -> bool:
    """A reply that points at the choice in words we do not know is asked again, not recorded."""
    own = substance(piece, allowed=_CHOICE_WORDS | _ABOUT_THE_SPEC | conversation_words())
    return len(own) <= _MOST_STRAY_WORDS and not has_digits(piece) and not is_demand(piece)


def _is_an_id(token: Token) -> bool:
    return token.word.lstrip("rsx").isdigit()
