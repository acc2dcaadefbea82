"""Whether someone else's wording denies, and restricts, just what the person did."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Clause, Sentence, Token, read
from withme_tui.core.language.verbs import DETERMINERS, PREPOSITIONS

SAME_ROOT = 5
_ONLY = Pattern("only|solely|exclusively !<not", "だけ|のみ")
_LIKE_ONLY = Pattern(
    "only|solely|exclusively|just|alone|except|unless|until|til|till",
    "nobody|nothing else|but",
    "だけ|のみ|しか",
)
_NO = Pattern("^ no|nope|nah|never|none|いいえ")
_ABOUT_THE_SPEAKER = Pattern(
    "i|we ..2 not ..2 know|mind|care|sure|fussed|bothered", "not think|reckon so"
)
_BUT_FOR = Pattern("except|unless|until|til|till|without")
_NOT_UNTIL = Pattern("^ and|but? not until|til|till|unless|without")
_CHANGES = Pattern("~change|changed|break|broken|regress")
_STAYS = Pattern("stay|stays|remain|remains|keep|keeps|unchanged")
_NOBODY = ("nothing", "nobody", "none")
# These carry a denial without being what is denied: "I don't want guests to pay".
_LIGHT = frozenset("want need think like let allow abl realli ever".split())


class Said(NamedTuple):
    """A statement, with the question or heading that it leans on."""

    sentence: Sentence
    context: tuple[Sentence, ...] = ()
    excludes: bool = False
    """It rules something out, whether or not it has a "not"."""
    terms: tuple[str, ...] = ()
    """The keywords of the question that it answers. A wording may borrow them to stand alone."""
    is_turned: bool = False
    """It names what would get the work rejected, so that "no tests" asks for tests."""

    @property
    def is_forbidden(self) -> bool:
        """It stands under a line such as "It must never:", and is no sentence of its own."""
        return not self.sentence.main.actor and any(
            line.negated and not line.is_question for line in self.context
        )

    @property
    def is_denied(self) -> bool:
        """Something other than its own grammar denies it."""
        return self.excludes or self.is_forbidden or self.is_turned or _NO.fits(self.sentence)


def stems_of(tokens: Iterable[Token]) -> set[str]:
    return {token.stem for token in tokens if token.is_word}


def roots_of(stems: Iterable[str]) -> set[str]:
    """Looser than stems, so that "overriding" is "overridden"."""
    return {stem.replace("-", "")[:SAME_ROOT] for stem in stems}


def _denied(clause: Clause) -> set[str]:
    return {token.stem for token in clause.tokens if token.negated and token.is_keyword} - _LIGHT


def _verbs(clauses: Iterable[Clause], negated: bool) -> set[str]:
    return {clause.verb for clause in clauses if clause.verb and clause.negated == negated}


def _denies(clause: Clause) -> bool:
    is_emptied = bool(clause.verb) and any(t.denies and t.word in _NOBODY for t in clause.tokens)
    return clause.negated or is_emptied or bool(_denied(clause))


def _denies_alike(one: Clause, other: Clause) -> bool:
    """Another verb may be denied of the same thing, though that has no keyword: "anything else"."""
    ours, theirs = ({t.word for t in clause.tokens if t.negated} for clause in (one, other))
    return len(ours & theirs - DETERMINERS - PREPOSITIONS) > 1


def _is_reversed(clause: Clause, said: Sequence[Clause]) -> bool:
    """The same verb and object were said, and only the other way round."""
    same = [c for c in said if clause.object and (c.verb, c.object) == (clause.verb, clause.object)]
    return bool(same) and all(other.negated != clause.negated for other in same)


def added_denial(wording: Sentence, said: Sequence[Said], excludes: bool) -> str:
    clauses = [c for one in said for s in (one.sentence, *one.context) for c in s.clauses]
    denied = set[str]().union(*map(_denied, clauses))
    for one in said:
        if one.is_denied:
            denied |= {word for s in (one.sentence, *one.context) for word in s.keywords}
    if excludes:
        is_other_half = denied and denied.isdisjoint(wording.keywords)
        return "It rules out something else than what was denied." if is_other_half else ""
    # "Guests cannot see prices" may become "Prices are not shown to guests".
    beside = stems_of(token for clause in clauses if clause.negated for token in clause.tokens)
    affirmed = {word for one in said for word in one.sentence.keywords} - denied - beside
    is_free = any(one.is_denied for one in said)
    meant = set() if is_free else _verbs(clauses, False) - _verbs(clauses, True)
    negations = sum(clause.negated for clause in wording.clauses)
    for clause in filter(_denies, wording.clauses):
        ours = _denied(clause)
        is_paraphrase = ours.isdisjoint(affirmed) and (is_free or any(map(_denies, clauses)))
        # "They cannot go" may become "Goats cannot move", whatever else was said of moves.
        is_paraphrase |= clause.negated and 0 < negations <= sum(c.negated for c in clauses)
        turns_a_verb = clause.negated and clause.verb in meant and not ours <= denied
        if (
            turns_a_verb
            or _is_reversed(clause, () if is_free else clauses)
            or (ours.isdisjoint(denied) and not is_paraphrase)
        ):
            return f"It adds a negation: “{clause.text}”."
    return ""


def lost_denial(said: Said, wordings: Sequence[Sentence], given_up: Sequence[Token]) -> str:
    sentence = said.sentence
    worded = [clause for wording in wordings for clause in wording.clauses]
    denying = [clause for clause in worded if _denies(clause)]
    is_bare_no = _NO.fits(sentence) and len(sentence.words) < 3
    is_ruled_out = is_bare_no or said.is_forbidden
    # What "must not change" may be said to stay.
    is_kept_as_it_is = any(map(_CHANGES.fits, said.context)) and any(map(_STAYS.fits, wordings))
    if is_ruled_out and not (denying or (is_kept_as_it_is and not is_bare_no)):
        return "It drops the negation."
    affirmed = _verbs(worded, False) - _verbs(worded, True) - _verbs(sentence.clauses, False)
    # "Nothing goes out until it is checked" may become "It goes out only once it is checked".
    if _BUT_FOR.fits(sentence) and any(map(_ONLY.fits, wordings)):
        return ""
    of_the_speaker = _ABOUT_THE_SPEAKER.find(sentence)
    for clause in sentence.clauses:
        lost = _denied(clause) - stems_of(given_up)
        is_aside = any(clause.start <= match.start < clause.end for match in of_the_speaker)
        if is_aside or not (lost or (clause.negated and (clause.verb or clause.modal))):
            continue
        # "Not till it is checked" goes on from the clause before, as "cannot … until" does.
        if _NOT_UNTIL.fits(read(clause.text)) and denying and any(map(_BUT_FOR.fits, wordings)):
            continue
        near = lost or stems_of(token for token in clause.tokens if token.is_keyword)
        is_kept = any(
            roots_of(near) & roots_of(stems_of(other.tokens))
            or not near
            or _denies_alike(clause, other)
            for other in denying
        )
        is_turned = any(
            other.verb in affirmed and other.verb == clause.verb and not _denied(other)
            for other in worded
        )
        if not is_kept or (clause.negated and is_turned):
            return f"It drops a negation: “{clause.text}”."
    return ""


def numbers_given_up(sentence: Sentence) -> Iterator[list[Token]]:
    """Denied phrases that hold a number, beside another that stands."""
    has_standing = any(not t.negated and t.word[:1].isdigit() for t in sentence.tokens)
    for clause in sentence.clauses:
        denied = [token for token in clause.tokens if token.negated]
        is_phrase = not (clause.negated and clause.verb)
        if has_standing and is_phrase and any(token.word[:1].isdigit() for token in denied):
            yield denied


def has_only_beyond(sentence: Sentence, others: Sequence[Sentence]) -> bool:
    return _ONLY.fits(sentence) and not any(map(_LIKE_ONLY.fits, others))
