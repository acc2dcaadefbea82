"""Cutting an answer into sentences and list items, each exactly as it was typed."""

import re

_LIST_MARKER = re.compile(r"\s*(?:[-*+•–]\s+(?:\[[ xX]\]\s+)?|[・●]\s*|\(?\d{1,3}[.)]\s+)")
_FENCE = re.compile(r"\s*(```|~~~)")
_ENDS_A_SENTENCE = re.compile(r"[.!?:;。！？：][\"'”’)」]*$")
_ENDS_UNSPACED = re.compile(r"[。！？][」）]*$")
# A Japanese quotation that is still open, or that a question mark has just closed.
_QUOTES_ON = re.compile(r"「[^」]{0,100}$|[！？]」$")
# sentencex takes these everyday words for abbreviations.
_MISSED_END = re.compile(
    r"(?:(?<=\bme\.)|(?<=\bno\.)|(?<=\b(?:[Mm]ay|min|sec|ill|rep)\.)|(?<=\bmiss\.)) (?=[A-Z])"
)
_PLAIN_END = re.compile(r"(?<=[A-Za-z\d]{2}[.!?]) (?=[A-Z])")
# Another stop, another script, or a last word that may be an abbreviation.
_DOUBTFUL = re.compile(
    r"[.!?]\W|[^ -~£€’–—]|\b(?:[A-Z][a-z]{1,3}|(?i:approx|assoc|ave|capt|cf|co|corp|dept|dr|eg"
    r"|est|etc|fig|ie|inc|jr|ltd|mrs?|ms|prof|sr|st|vs))\.$"
)
_ENCLOSING = re.compile(r"""["(\[<`]|(?<!\w)'""")
# Shorter lines than this were broken on purpose, not wrapped by an editor.
_WRAPPED_LINE = 55


def sentences(text: str) -> list[str]:
    r"""Sentences and list items. A fenced code block stays in one piece.

    >>> sentences("Dr. Lee uses Next.JS daily. It needs:\n- CSV export\n- search")
    ['Dr. Lee uses Next.JS daily.', 'It needs:', 'CSV export', 'search']
    >>> sentences("It is just for me. Nobody else.")
    ['It is just for me.', 'Nobody else.']
    """
    found: list[str] = []
    for block in _blocks(text):
        found += [block] if _FENCE.match(block) else _split(block)
    return found


def _blocks(text: str) -> list[str]:
    """Lines, with wrapped prose joined up again and list markers taken off."""
    blocks: list[list[str]] = []
    fence = previous = ""
    for line in text.split("\n"):
        opening = _FENCE.match(line)
        if fence:
            blocks[-1].append("\n" + line)
            fence = "" if line.strip().startswith(fence) else fence
            continue
        marker = _LIST_MARKER.match(line)
        body = line[marker.end() if marker else 0 :].strip()
        if opening:
            fence = opening[1] if line.count(opening[1]) == 1 else ""
            blocks.append([body])
        elif body and not marker and _runs_on(previous, body):
            blocks[-1].append(" " + body)
        elif body:
            blocks.append([body])
        previous = "" if opening else line.rstrip()
    return ["".join(block).strip() for block in blocks]


def _runs_on(previous: str, line: str) -> bool:
    wrapped = len(previous) >= _WRAPPED_LINE or previous.endswith(",")
    return wrapped and not _ENDS_A_SENTENCE.search(previous) and line[0].islower()


def _split(block: str) -> list[str]:
    plain = _PLAIN_END.split(block)
    is_quoted = len(plain) > 1 and _ENCLOSING.search(block)
    if not is_quoted and not any(map(_DOUBTFUL.search, [*plain[:-1], plain[-1].rstrip(".")])):
        return plain
    # The library takes 3 MB, and plain prose can do without it.
    import sentencex

    pieces: list[str] = []
    joined = False
    for piece in sentencex.segment("en", block):
        if joined:
            pieces[-1] += piece
        else:
            pieces.append(piece)
        # A full stop with no space after it is inside a name, as in "Next.JS".
        joined = not piece[-1:].isspace() and not _ENDS_UNSPACED.search(piece)
        joined = joined or bool(_QUOTES_ON.search(pieces[-1]))
    return [part.strip() for piece in pieces for part in _MISSED_END.split(piece) if part.strip()]
