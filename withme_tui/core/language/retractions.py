"""The words with which people take back what they said."""

from typing import NamedTuple

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.patterns import compiled

_STUMBLE = (
    r"(?:(?:oh|oops|whoops|ah|no|sorry|wait|hmm|um|actually|ok|well|hang on|hold on|my bad"
    r"|you know what)\W+)"
)
# Only a short sentence is searched for a second signal, as in "No wait, sorry, make that 50".
_LONGEST_STUMBLE = 200
_WHAT_I_SAID = r"(?:that(?: last \w+)?|what i (?:just )?(?:said|wrote)|(?:my|the) last \w+)"
_WITHDRAWS = (
    rf"(?:please )?(?:scratch|scrap|forget|ignore|strike|disregard|never ?mind) {_WHAT_I_SAID}"
    rf"(?=\s*(?:$|[^\w\s]|please))|(?:delete|cancel|undo) {_WHAT_I_SAID}\W*$"
    r"|i take (?:that|it) back"
)
_REPLACES = (
    r"(?:let's |better )?make (?:that(?! \w+ (?:\w+er|red|blue|green|bold|optional|visible)\b)"
    r"|it(?= (?:about )?[$£€]?\d))"
    r"|i meant(?: to (?:say|write|type))?|(?:correction|typo|my mistake|i misspoke"
    r"|that'?s (?:wrong|not right))(?=\s*[^\w\s])"
    r"|change (?:that|it) to|that should (?:be|have been|say|read)"
)
_FIRM = (
    rf"^\W*{_STUMBLE}*(?:{_WITHDRAWS}|{_REPLACES})|^\W*{_STUMBLE}+i mean\b"
    r"|^(?:すみません、?|ごめんなさい、?|あ、)?(?:訂正(?:します|です)?(?=[、。:：\s])"
    r"|間違え(?:ました|た)(?=[、。]|$)"
    r"|(?:今|さっき|先ほど)の(?:は|を)(?:なし|取り消し|撤回|忘れて)[ぁ-ん]*)"
    r"|に訂正(?:します|して|で)[ぁ-ん]*"
)
_SOFT = (
    rf"^\W*{_STUMBLE}*(?:actually|wait|sorry|oops|hang on|hold on|on second thoughts?|in fact"
    r"|i(?:'ve)? changed my mind|i was wrong|thinking about it|on reflection"
    r"|or rather)\b(?:\W+no\b(?=\W*[$£€]?\d))?"
    r"|^(?:no\W+|i mean,? )(?=(?:about |more like )?[$£€]?\d)"
    r"|^\W*(?:(?:oh|and|also)\W+)*(?=i said [^,]{1,30},? but )"
    r"|\b(?:instead|after all|actually)\W*$"
    r"|^(?:やっぱり?|やはり|実は|すみません|ごめんなさい|いや、)|に変更(?:します|して|で)[ぁ-ん]*"
    r"|の(?:間違い|誤り)(?:です|でした)"
)
_DROPS = (
    r"(?:you know what, )?(?:forget(?: about)?|scrap|scratch|drop) "
    r"(?P<thing>(?:the|my) [\w -]{1,40}|(?-i:[A-Z])\w+)(?:[,;] (?P<instead>.+))?"
)
_TERM = r"[^,;、。]{1,30}?"
_CONTRASTS = (
    rf"i said (?P<old>{_TERM}),? but (?:it's|it is|i meant) (?:actually |really |now )?"
    rf"(?P<new>{_TERM})(?: now)?",
    rf"not (?P<old>{_TERM})(?:[,;] (?:but |it's )?| but )(?P<new>{_TERM})",
    rf"(?:it's |it is |that's )?(?P<new>{_TERM}),? (?:not|rather than|instead of) (?P<old>{_TERM})",
    rf"(?P<old>{_TERM})(?:では|じゃ)なくて?、?(?P<new>{_TERM})(?:です|でした|で|に)?(?:お願いします"
    r"|します)?",
)


class Retraction(NamedTuple):
    """A sentence that may take back an earlier one."""

    is_firm: bool
    """False for an "actually", which people also say to add something."""
    remainder: str
    """The sentence without those words."""


def retraction(sentence: str) -> Retraction | None:
    """
    >>> tuple(retraction("Actually, make that 50")), tuple(retraction("Actually it is free"))
    ((True, '50'), (False, 'it is free'))
    """
    for signal in (_FIRM, _SOFT):
        if match := compiled(signal).search(straighten(sentence)):
            rest = (sentence[: match.start()] + sentence[match.end() :]).strip(" ,.:;!-—、。：")
            inner = retraction(rest) if len(rest) < min(len(sentence), _LONGEST_STUMBLE) else None
            is_firm = signal is _FIRM or bool(inner and inner.is_firm)
            return Retraction(is_firm, inner.remainder if inner else rest)
    return None


def withdraws(sentence: str) -> bool:
    """
    >>> withdraws("Scratch that, use PDF"), withdraws("I meant PDF")
    (True, False)
    """
    return bool(compiled(_WITHDRAWS).search(straighten(sentence)))


def dropped(text: str) -> tuple[str, str]:
    """What the text asks to have forgotten, and what it wants instead. Either may be empty.

    >>> dropped("forget about the map"), dropped("scrap Excel, use a PDF")
    (('the map', ''), ('Excel', 'use a PDF'))
    """
    match = compiled(_DROPS).fullmatch(text)
    return (match["thing"], match["instead"] or "") if match else ("", "")


def contrast(text: str) -> tuple[str, str] | None:
    """The wrong words and the right ones, when that is all the text says.

    >>> contrast("50 not 20"), contrast("Not email, SMS."), contrast("20人ではなく50人です")
    (('20', '50'), ('email', 'SMS'), ('20人', '50人'))
    """
    for form in _CONTRASTS:
        if match := compiled(form).fullmatch(straighten(text).rstrip(".!。")):
            return match["old"], match["new"]
    return None
