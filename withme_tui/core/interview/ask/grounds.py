"""Whether a statement gives grounds for a follow-up: it has to be meant, new and unanswered."""

from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.interview.ask.moves import quote_around, table
from withme_tui.core.language.patterns import Match, Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.model.statements import Statement
from withme_tui.core.model.turns import Turn

_AS_SAID = Pattern(
    "as|like i|we .. =said|=mentioned|=told|=say",
    "as =stated|=said|=mentioned",
    "i have? =told you",
)
_REPORTS = Pattern("^|, (#|some|most) (of the? _)? !>can|may|must|should _ only")
_NOWADAYS = Pattern("currently|nowadays|right-now|at-the-moment|at-present")
_JOINS_MAIN_CLAUSES = ("", "and", "but", "so", "then")
_ONLY_DESCRIBES = ("", "be", "have", "know", "think")


class Grounds(NamedTuple):
    """What is asked about, and the person's own words around it."""

    subject: str
    quote: str


def is_said_again(statement: Statement, turn: Turn | None) -> bool:
    """Someone who has had to repeat themselves is not pressed on what they repeated."""
    return bool(turn and turn.complained) or _AS_SAID.fits(statement.sentence)


def grounds(
    name: str, statement: Statement, following: Statement | None, ledger: Sequence[Statement]
) -> Grounds | None:
    # The quotation, not a model's gloss, since it is the person's own words that are said back.
    sentence, known = read(statement.quotation), table()
    match, move = known.raising[name].first(sentence), known.moves[name]
    if match is None or match.quoted or sentence.is_question:
        return None
    # An absolute with a home of its own asks about that, as "only me" does about the users.
    if move.reason == "absolute" and not move.facet and not _lays_down_a_rule(match):
        return None
    is_vague = move.reason in ("vague", "term")
    told = [sentence, *_carrying_on(sentence, following)]
    told += [] if is_vague else _on_the_same_thing(match, ledger)
    if any(map(known.answering[name].fits, told)):
        return None
    if move.needs_a_number and _has_a_measure(sentence):
        return None
    if move.reason == "term" and "=" in sentence.text:
        return None
    quote = quote_around(match) or (match["it"] if is_vague else "")
    return Grounds(match["it"], quote) if quote else None


def _lays_down_a_rule(match: Match) -> bool:
    """ "Only staff can cancel" does. "Five have only landlines" and "when all are away" do not."""
    sentence = match.sentence
    clause = next((c for c in sentence.clauses if match.start < c.end), sentence.main)
    if clause.is_past or clause.link not in _JOINS_MAIN_CLAUSES:
        return False
    if _REPORTS.fits(sentence) or _NOWADAYS.fits(sentence):
        return False
    if sentence.is_unspaced or clause.modal in ("must", "should", "may", "can", "have to"):
        return True
    return clause.verb not in _ONLY_DESCRIBES and clause.actor != "i"


def _carrying_on(sentence: Sentence, following: Statement | None) -> list[Sentence]:
    """The next sentence, if it is about the same thing and may hold the answer."""
    if following is None:
        return []
    after = read(following.quotation)
    is_tied = bool((after.clauses and after.clauses[0].link) or following.reading.about)
    return [after] if is_tied or {*after.keywords} & {*sentence.keywords} else []


def _on_the_same_thing(match: Match, ledger: Sequence[Statement]) -> list[Sentence]:
    named = {token.stem for token in match.tokens if token.is_keyword}
    return [s.sentence for s in ledger if named and named <= {*s.sentence.keywords}]


def _has_a_measure(sentence: Sentence) -> bool:
    return any((q.unit or q.kind != "count") and not q.vague for q in sentence.quantities)
