"""One reading of a sentence, made once and shared by every rule."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from withme_tui.core.language.clauses import Clause, clauses_of
from withme_tui.core.language.negation import may_deny
from withme_tui.core.language.places import Layout
from withme_tui.core.language.quantities import Quantity, amounts_in
from withme_tui.core.language.scripts import is_unspaced
from withme_tui.core.language.tokens import Token, tokenise
from withme_tui.core.language.verbs import DETERMINERS, HELPERS, SUBJECTS

__all__ = ["Clause", "Quantity", "Sentence", "Token", "read"]

_ASKING = frozenset("what who which when where why how".split())
_REPLIES = frozenset("yes yeah yep nope sure because whether はい いいえ".split())
_SHORTEST_SENTENCE, _LONGEST_FRAGMENT = 4, 12
_SHORTEST_UNSPACED_SENTENCE = 8


@dataclass(frozen=True)
class Sentence:
    """A sentence as the rules see it. Each part is worked out when it is first asked for.

    >>> sentence = read("Guests can't pay by card, but staff can.")
    >>> [(c.link, c.actor, c.modal, c.negated, c.verb) for c in sentence.clauses]
    [('', 'guests', 'can', True, 'pay'), ('but', 'staff', 'can', False, '')]
    >>> [token.word for token in sentence.tokens if token.negated]
    ['pay', 'by', 'card']
    """

    text: str

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        """Its words and marks, in order."""
        if (self.is_unspaced or may_deny(self._typed)) and self.clauses:
            return tuple(token for clause in self.clauses for token in clause.tokens)
        return self._typed

    @cached_property
    def words(self) -> tuple[str, ...]:
        """In lower case, with contractions spelled out and no punctuation."""
        return tuple(token.word for token in self._typed if token.is_word)

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        """The stems of the words that carry meaning, in order."""
        return tuple(token.stem for token in self._typed if token.is_keyword)

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return amounts_in(self.text, self.tokens)

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return clauses_of(self.text, self._typed)

    @cached_property
    def main(self) -> Clause:
        """The first clause that is no condition or reason."""
        stands = (
            c for c in self.clauses if not c.is_condition and c.link not in ("because", "although")
        )
        return next(stands, self.clauses[0] if self.clauses else Clause("", 0, 0, ()))

    @property
    def negated(self) -> bool:
        """Whether its main clause is denied."""
        return self.main.negated

    @cached_property
    def is_question(self) -> bool:
        """By its question mark, or by its word order when it has no closing mark."""
        last = next((t for t in reversed(self._typed) if t.kind != "mark" and t.word != ")"), None)
        if last and last.kind == "pause":
            return "?" in last.word and not last.quoted
        if self.is_unspaced:
            return self.text.rstrip().endswith(("すか", "せんか", "吗"))
        first, second, third, *_ = (*self.words, "", "", "")
        if first in _ASKING:
            return second in HELPERS or (first == "how" and second in ("many", "much", "long"))
        return (
            first in HELPERS
            and second in SUBJECTS
            and bool(third)
            and (first, second) != ("do", "it")
        )

    @cached_property
    def is_fragment(self) -> bool:
        """Whether it only makes sense beside the question it answers.

        >>> [read(s).is_fragment for s in ("CSV", "Under two seconds at peak", "It works offline.")]
        [True, True, False]
        """
        opening = [token.word for token in self._typed[:2]]
        if not self.words or self.words[0] in _REPLIES or opening in (["no", ","], ["no", "."]):
            return True
        if self.is_unspaced:
            return len(self.words) < _SHORTEST_UNSPACED_SENTENCE
        if len(self.words) < _SHORTEST_SENTENCE:
            # "Order history" may be a name, and "skip the drafts" or "must still compile" is none.
            is_said_of = (
                self.main.actor or self.main.modal or not DETERMINERS.isdisjoint(self.words)
            )
            return not (is_said_of and self.main.verb and len(self.words) > 2)
        has_verb = any(
            (c.verb or c.modal) and c.link not in ("who", "which", "that", "where", "when")
            for c in self.clauses
        )
        return len(self.words) <= _LONGEST_FRAGMENT and not has_verb

    @cached_property
    def is_unspaced(self) -> bool:
        """Whether it has any Japanese or Chinese in it."""
        return is_unspaced(self.text)

    @cached_property
    def layout(self) -> Layout:
        """What patterns and cues are matched against."""
        return Layout(self.tokens, self.quantities)

    @cached_property
    def _typed(self) -> tuple[Token, ...]:
        return tuple(tokenise(self.text))


@lru_cache(maxsize=2048)
def read(text: str) -> Sentence:
    """The reading of a sentence. The same text gives the same object, so asking again is free."""
    return Sentence(text)
