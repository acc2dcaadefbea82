"""Turning Japanese and Chinese into tokens in English order, for the same rules to read."""

import re
import unicodedata
from collections.abc import Iterator

from withme_tui.core.conflicts.vocabulary import Token, vocabulary
from withme_tui.core.language.words import is_japanese, words

# Particles and endings are the grammar; kanji, katakana and Latin runs are the meaning.
# A negative before a noun, as in 使えないお客様, describes some cases and rules nothing out.
_JAPANESE = r"""
    (?P<must>(?:なければ|ないと)(?:ならない|なりません|いけない|いけません))
    |(?P<filler>(?:構|かま)(?:いません|わない)|問題(?:ない|ありません))
    |(?P<anyone>誰でも|だれでも|全員)|(?P<nobody>誰も)|(?P<alone>だけ|のみ|限定|専用)
    |(?P<without>なしで|無しで|せずに?|なくても)
    |(?P<describes>ない(?=[おごァ-ヺ一-鿿])(?!場合|時))
    |(?P<ruled_out>ません|ない|不要|禁止|不可|なし|無し|対象外)
    |(?P<condition>の?場合|の?とき|の時|のもの|たら|なら)|(?P<can>でき|出来|可能)
    |(?P<other_time>将来|いずれ|現在|今は|先[月週日]|困って)|(?P<also>(?<![てと])も)|(?P<will>[はが])
    |(?P<comma>[、,])|(?P<colon>:)|(?P<stop>。)|(?P<in>[をにでへと])
    |(?P<word>[a-z][a-z\d]*|[ァ-ヺー]+|[一-鿿々]+)"""
_NOTHING_BUT = r"しか([^、。]{0,12}?)(?:ない|ません)"
_CHINESE_MARKS = {
    word: mark
    for mark, line in {
        "not": "不 不能 不要 不得 不可以 不会 不用 无需 禁止 没有 不需要",
        "only": "只 仅 只有 只能 仅限",
        "also": "也 还",
        "can": "可以 能",
        "anyone": "任何人 所有人",
        "when": "如果 当",
    }.items()
    for word in line.split()
}
_LONGEST_WORD = 8


def unspaced_tokens(text: str, whole: str) -> list[Token]:
    """The tokens of a stretch of the statement `whole` that has no amount in it.

    >>> text = "広告は表示しない"
    >>> [token.mark or token.name for token in unspaced_tokens(text, text)]
    ['ad', 'will', 'see', 'ruled_out']
    """
    if not is_japanese(whole):
        return [_chinese_token(word) for word in words(text)]
    tokens: list[Token] = []
    plain = re.sub(_NOTHING_BUT, r"だけ\1", unicodedata.normalize("NFKC", text).lower())
    for match in re.finditer(_JAPANESE, plain, re.VERBOSE):
        mark = match.lastgroup or ""
        if mark == "word":
            # A lone kanji is mostly the stem of an everyday verb.
            if len(match[0]) == 1 and not vocabulary().lists(match[0]):
                continue
            tokens += vocabulary().tokens(list(_compound_parts(match[0])))
        elif mark in ("condition", "describes"):
            tokens = [Token("when", match[0], "when"), *tokens, Token("comma", "、", "comma")]
        else:
            tokens.append(Token(mark, match[0], mark))
    return tokens


def _chinese_token(word: str) -> Token:
    mark = _CHINESE_MARKS.get(word)
    return Token(mark, word, mark) if mark else next(vocabulary().tokens([word]))


def _compound_parts(run: str) -> Iterator[str]:
    """Cut listed words off the front of a compound; other kanji words are mostly two long."""
    start = 0
    while start < len(run):
        ends = range(min(len(run), start + _LONGEST_WORD), start + 1, -1)
        unlisted = start + 2 if run[start] >= "一" else len(run)
        end = next((end for end in ends if vocabulary().lists(run[start:end])), unlisted)
        end = len(run) if run.isascii() else end
        yield run[start:end]
        start = end
