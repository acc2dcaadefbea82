"""Cutting a paragraph into sentences, each exactly as it was typed."""

import re
from collections.abc import Iterator
from itertools import pairwise

_CLOSERS = "\"'”’)]」）*_"
_UNSPACED_STOPS = ("。", "！", "？")
_CODE_OR_QUOTATION = re.compile(
    r'`[^`]{1,300}`|(?<!\d)"[^"]{1,300}"|“[^“”]{1,300}”|「[^「」]{1,300}」'
)
# sentencex takes these everyday words for abbreviations.
_MISSED_END = re.compile(
    r"(?:\b(?:[Mm]ay|min|sec|rep)\.|\.\))\s+(?=[A-Z])"
    r"|\b(?i:me|no|ok|ill|miss)\.\s+(?!of )(?=[^\W\d])"
)
# It misses these abbreviations, and takes the path in "cd .. then ls" for a full stop.
_NO_END = re.compile(
    r"(?i)(?:\b(?:approx|max|incl|excl|esp|mon|tues?|wed|thur?s?|fri)\.|[ /]\.\.?)$"
)
# It also slows down on long texts, so it is given them in pieces that end where a sentence may.
_PIECE = re.compile(
    r".{1,2000}$|.{1,2000}(?:[.!?]\s+(?=[A-Z])|。)|.{1,2000}\s|.{1,2000}", re.DOTALL
)


def sentences(paragraph: str) -> list[str]:
    """A command, inline code and a quotation each stay in one piece.

    >>> sentences("Dr. Lee uses Next.JS daily. It is just for me. Run sweep . then sweep . --write")
    ['Dr. Lee uses Next.JS daily.', 'It is just for me.', 'Run sweep . then sweep . --write']
    """
    return [paragraph[start:end] for start, end in sentence_spans(paragraph)]


def sentence_spans(paragraph: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends."""
    kept_whole = {
        place
        for match in _CODE_OR_QUOTATION.finditer(paragraph)
        for place in range(match.start() + 1, match.end())
    }
    starts = {*_suggested_starts(paragraph), *(m.end() for m in _MISSED_END.finditer(paragraph))}
    sure = sorted(start for start in starts - kept_whole if _follows_an_end(paragraph, start))
    for start, end in pairwise([0, *sure, len(paragraph)]):
        typed = paragraph[start:end]
        if typed.strip():
            yield end - len(typed.lstrip()), start + len(typed.rstrip())


def _suggested_starts(paragraph: str) -> Iterator[int]:
    import sentencex

    for piece in _PIECE.finditer(paragraph):
        for boundary in sentencex.get_sentence_boundaries("en", piece[0]):
            yield piece.start() + boundary["start_index"]


def _follows_an_end(paragraph: str, start: int) -> bool:
    typed = paragraph[max(0, start - 40) : start]
    ending = typed.rstrip()
    if typed.count("\n", len(ending)) > 1:
        return True
    if ending.rstrip(_CLOSERS).endswith(_UNSPACED_STOPS):
        # A Japanese sentence goes on after the question that it quotes.
        return not ending.endswith(("！」", "？」"))
    bare, following = ending.rstrip(_CLOSERS), paragraph[start : start + 2].lstrip()
    is_numbering = len(typed) == start and bare[:-1].strip().isdigit()
    if is_numbering or (_NO_END.search(bare) and not following[:1].isupper()):
        return False
    # A full stop with no space after it is inside a name, as in "Next.JS".
    is_spaced = typed != ending or paragraph[start : start + 1].isspace()
    return is_spaced and bool(bare) and not bare[-1].isalnum()
