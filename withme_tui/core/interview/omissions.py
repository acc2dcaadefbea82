"""The jokes, stories and superseded words that a wording says it leaves out."""

import re
from collections.abc import Sequence

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.denials import roots_of, stems_of
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.sentence import Sentence, Token, read
from withme_tui.core.model.proposals import Proposal
from withme_tui.core.model.statements import Statement

_QUOTED = 60


def check_omissions(omits: Sequence[str], said: Sequence[Statement]) -> None:
    """Each is a whole remark of the person's, so that what is left still means the same."""
    for words in omits:
        quoted = f"“{shorten(words, _QUOTED)}”"
        sentences = [read(statement.text) for statement in said]
        found = [(sentence, run) for sentence in sentences if (run := run_of(words, sentence))]
        if not found:
            raise WithmeError(f"It omits {quoted}, which its statements do not say word for word.")
        for sentence, run in found:
            if any(token.word == "must" for token in run):
                raise WithmeError(f"It omits a “must”, and only the person can: {quoted}.")
            if not _stands_apart(run, sentence):
                raise WithmeError(f"It omits only part of a phrase: {quoted}.")


def without(sentence: Sentence, omits: Sequence[str], wordings: Sequence[Sentence]) -> Sentence:
    """What wordings have to keep. A remark that they take up after all was not omitted."""
    worded = roots_of(word for wording in wordings for word in wording.keywords)
    for words in omits:
        run = run_of(words, sentence)
        own = roots_of(token.stem for token in run if token.is_keyword)
        own -= roots_of(stems_of(token for token in sentence.tokens if token not in run))
        if run and (not own or 2 * len(own & worded) < len(own)):
            sentence = read(sentence.text[: run[0].start] + sentence.text[run[-1].end :])
    return sentence


def was_only_politeness(statement: Statement, wording: Proposal) -> bool:
    """Whether the rules took it for undecided because of a closing question that is omitted."""
    sentence = read(statement.text)
    if statement.reading.read_by != "rules" or not sentence.is_question:
        return False
    last = [token for token in sentence.tokens if token.is_word][-1:]
    closing = [words for words in wording.omits if run_of(words, sentence)[-1:] == last]
    return without(sentence, closing, [read(wording.text)]).text != sentence.text


def abridged(text: str, omits: Sequence[str]) -> str:
    """The text with an ellipsis for each omission, or nothing if that is all it was."""
    for words in omits:
        if run := run_of(words, read(text)):
            before, after = text[: run[0].start].rstrip(" ,;"), text[run[-1].end :].lstrip(" ,;.!")
            text = f"{before} … {after}".strip()
    return text if read(text).words else ""


def run_of(words: str, sentence: Sentence) -> list[Token]:
    """The first place where the sentence has these words, whatever the case and punctuation."""
    quoted = r"\W*".join(re.findall(r"\w+", words))
    for found in re.finditer(quoted, sentence.text, re.IGNORECASE) if quoted else ():
        run = [t for t in sentence.tokens if t.end > found.start() and t.start < found.end()]
        if not run:
            continue
        cut_off = (
            sentence.text[run[0].start : found.start()] + sentence.text[found.end() : run[-1].end]
        )
        if not any(map(str.isalnum, cut_off)):
            return [token for token in run if token.is_word]
    return []


def _stands_apart(run: Sequence[Token], sentence: Sentence) -> bool:
    """A "not" or an "only" goes only together with all that it bears on."""
    is_whole = len(run) == sum(token.is_word for token in sentence.tokens)
    if is_whole or not any(token.denies or token.word == "only" for token in run):
        return True
    following = next((token for token in sentence.tokens if token.start >= run[-1].end), None)
    ends_there = following is None or not following.is_word
    ends_there |= any(run[-1].end <= c.start <= run[-1].end + 1 for c in sentence.clauses)
    return ends_there and any(token.is_keyword for token in run)
