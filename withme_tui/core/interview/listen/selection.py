"""Reading which of the facts from references a reply keeps: "all but F2", "only 1 and 3"."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.listen.choices import Chosen
from withme_tui.core.interview.listen.remarks import remarks_in, substance
from withme_tui.core.interview.listen.sorting import pieces
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, Token, read
from withme_tui.core.language.stems import stem
from withme_tui.core.model.facts import Fact

_LONGEST_SELECTION = 400
_LEAVES_OUT = Pattern(
    "not|no|bar|except|without|minus|drop|remove|delete|skip|ignore|scrap|lose|bin|wrong|outdated",
    "leave ..5 out", "apart from", "other than", "out of date",
    "but !>keep|only|hang|hold|leave", "以外|除",
)  # fmt: skip
_KEEPS = Pattern(
    "+keep|use|yes|right|correct|fine|good|ok|include|retain",
    "hang|hold on to",
    "only|just|だけ|のみ",
)
_ONLY = Pattern("only|just|だけ|のみ")
_ALL = Pattern("all|every|everything|すべて|全部", "the (rest|others|lot)")
_NONE = Pattern("none|neither|nothing", "not .. any", "どれも")
_RUN = Pattern("the {end: first|last} {length: 2|3|4|5|6|7|8|9|two|three|four|five}")
_LENGTHS = {"two": 2, "three": 3, "four": 4, "five": 5}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_SELECTION_WORDS = frozenset(
    map(
        stem,
        """keep use drop remove delete skip ignore scrap lose bin leave wrong outdated date apart
        minus except without rest others everything none neither number fact item line list old
        accurate rite current valid stand hold agreed approved accept include bar two three
        four five six seven eight nine ten apply true correct right relevant longer anymore
        last bit part hang retain every f 以外 除く""".split(),
    )
)


class Selection(NamedTuple):
    """Positions among the facts, and what else the reply said."""

    kept: Sequence[int]
    undecided: Sequence[int]
    chosen: Chosen


def selected(text: str, facts: Sequence[Fact]) -> Selection:
    """Whatever the reply does not plainly keep or drop is asked about again."""
    tally = _Tally(facts)
    end = 0
    for start, stop in pieces(read(text[:_LONGEST_SELECTION])):
        if not tally.takes(read(text[start:stop].strip(" ,;:、"))):
            break
        end = stop
    rest = text[end:].lstrip(" ,.;:!、。")
    is_qualified = bool(rest) and _LEAVES_OUT.fits(read(rest[:_LONGEST_SELECTION]))
    kept, undecided = tally.result(is_qualified)
    choice = None if undecided else 1
    return Selection(kept, undecided, Chosen(choice, text[:end].strip(" ,;:、"), rest))


def require_known(numbers: Collection[int], count: int) -> None:
    if outside := [number for number in numbers if not 1 <= number <= count]:
        raise WithmeError(f"There is no fact F{outside[0]}. They run from F1 to F{count}.")


class _Tally:
    """What the pieces of one reply have said so far."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._facts = facts
        self._kept: set[int] = set()
        self._dropped: set[int] = set()
        self._others: bool | None = None
        self._said_yes = False
        self._is_dropping = False

    def takes(self, piece: Sentence) -> bool:
        """Count a piece, or say that it is about something else."""
        if piece.is_question:
            return False
        remarks = remarks_in(piece)
        named = self._named(piece)
        if named is None and not remarks:
            return False
        leaves_out = _LEAVES_OUT.first(piece)
        if named:
            keeps = _KEEPS.first(piece)
            if leaves_out and keeps and (cut := _second_of(piece, leaves_out.start, keeps.start)):
                return self.takes(read(piece.text[:cut])) and self.takes(read(piece.text[cut:]))
            self._is_dropping = bool(leaves_out) or (self._is_dropping and not keeps)
            (self._dropped if self._is_dropping else self._kept).update(named)
            if _ALL.fits(piece) or (_ONLY.fits(piece) and not leaves_out):
                self._others = _ALL.fits(piece)
        elif (_NONE.fits(piece) and "yes" not in remarks) or "no" in remarks:
            self._others = False if _NONE.fits(piece) or len(piece.words) == 1 else self._others
        elif _ALL.fits(piece) and not piece.negated:
            self._others = not leaves_out
        self._said_yes |= "yes" in remarks
        return bool(named is not None or remarks <= {"yes", "no", "none", "courtesy"})

    def result(self, is_qualified: bool) -> tuple[list[int], list[int]]:
        everything = range(len(self._facts))
        others = self._others
        if others is None and bool(self._kept) != bool(self._dropped):
            others = bool(self._dropped)
        elif others is None and self._said_yes and not self._kept:
            others = True
        if is_qualified or self._kept & self._dropped:
            return [], list(everything)
        unnamed = [n for n in everything if n not in self._kept | self._dropped]
        if others is None:
            return sorted(self._kept), unnamed
        return sorted(self._kept.union(n for n in unnamed if others and self._facts[n].ticked)), []

    def _named(self, piece: Sentence) -> set[int] | None:
        """The positions that it names, by number or by a word that only one fact has."""
        every = range(len(self._facts))
        numbers = _numbers(piece.tokens, len(every))
        own = [t for t in substance(piece, allowed=_SELECTION_WORDS) if not _numbers([t], 1)]
        if not own and (run := _RUN.first(piece)):
            length = _LENGTHS.get(run["length"].lower()) or int(run["length"])
            return set(every[:length] if run["end"].lower() == "first" else every[-length:])
        if not own:
            require_known(numbers, len(every))
            return {number - 1 for number in numbers}
        stems = {token.stem for token in own}
        fitting = [n for n, fact in enumerate(self._facts) if stems <= {*read(fact.text).keywords}]
        points = _LEAVES_OUT.fits(piece) or _KEEPS.fits(piece)
        return {*fitting} if len(fitting) == 1 and points and not numbers else None


def _second_of(piece: Sentence, first: int, second: int) -> int:
    """Where "keep 1 not 2" turns, if facts are named on both sides of it."""
    cut = max(first, second)
    sides = (piece.text[:cut], piece.text[cut:])
    return cut if all(_numbers(read(side).tokens, 1) for side in sides) else 0


def _numbers(tokens: Sequence[Token], count: int) -> list[int]:
    """
    >>> _numbers(read("F1, 3-4, f6 to f7 and the last").tokens, 9)
    [1, 3, 4, 6, 7, 9]
    """
    numbers: list[int] = []
    runs_on = False
    for token in tokens:
        for part in token.word.replace("–", "-").split(","):
            ends = [end.lstrip("f#") for end in part.split("-")]
            if all(end.isdecimal() and len(end) < 5 for end in ends):
                low = numbers[-1] + 1 if runs_on and numbers else int(ends[0])
                numbers += range(low, int(ends[-1]) + 1)
        if token.word in (*_ORDINALS, "last"):
            numbers.append(_ORDINALS.get(token.word, count))
        runs_on = token.word in ("to", "through", "-", "–")
    return numbers
