"""Secrets that the words beside them give away: "the password is …", "Login: admin / …".

A value is whatever stands between spaces. The sentence tokeniser would cut it at its signs.
"""

import re
from collections.abc import Iterator

from withme_tui.core.language.stems import STOP_WORDS
from withme_tui.core.secrets.found import Kind, Secret
from withme_tui.core.secrets.values import describes, is_made_up, may_describe, stands_for_a_value

LABEL = re.compile(
    r"""(?P<password>pas{1,3}[ ]?(?:wo?r?o?d|ord|wort|phrase)|(?<![a-z])(?:pwd?|p/?word|p/w)
        |_pass|wi-?fi[ ]pass|パスワード|密码)
        (?![a-rt-z])s?
    | (?P<code>(?<![a-z])(?:pin(?:[ ](?:code|number))?|passcode|cv[cv]|combination(?=:|[ ]is|[ ]for)
        |code(?=[ ](?:for|to|on)[ ]the[ ](?:door|alarm|gate|safe|key[ ]?safe|lock|padlock|till))
        |(?:door|alarm|gate|safe|keysafe|lock|lockbox|box|access|entry|security|wi-?fi)[ ]code)
        |暗証番号)(?![a-z])
    | (?P<key>(?:api|access|secret|private|licen[cs]e|signing|encryption|account|wi-?fi)[ _-]?key
        |secret|token|APIキー|トークン|シークレット)(?![a-z])
    | (?P<login>(?<![a-z])(?:log(?:s|ged)?[ -]?[io]n|sign(?:s|ed)?[ -]?in
        |credentials?|creds|get[ ]in
        |user(?:name)?[ ]?/[ ]?pass\w*)|ログイン)(?![a-z])
    | (?P<loose>(?<![a-z])(?:keys?|pass)|キー)(?![a-z])""",
    re.VERBOSE | re.IGNORECASE,
)
_VALUE = r"""(?:"(?P<a>[^"\n]{1,80})"|'(?P<b>[^'\n]{1,80})'|`(?P<c>[^`\n]{1,80})`
    |[“‘「](?P<d>[^”’」\n]{1,80})[”’」]|(?P<bare>[!-~\u00c0-\u024f£€]+))"""
_LINKED = re.compile(
    rf"""["'*`]{{0,3}} (?:[ ](?:for|to|of|on|at)(?:[ ][^\s:=]+){{1,5}}?(?=:|[ ](?:is|was)\b))?
    (?P<link>[ \t]*(?:=>|:=|[:=：])(?:\*\*)?(?:[ ]*\r?\n(?=[ \t]*\S+[ \t\r]*(?:\n|$)))?
      |[ ][-–—](?=[ ])|は|是
      |(?:[ ](?:is|was|will[ ]be|should[ ]be)|['’]s)(?:[ ](?:now|just|still|currently|always))?
       (?:[ ]set[ ]to)?:?(?=[ ])
      |(?=[ ]))
    [ \t]* {_VALUE}""",
    re.VERBOSE | re.IGNORECASE,
)
_AFTER_A_USER = re.compile(
    r"""[^\n/]{0,50}?(?<![\w.@/-])[\w.@-]{2,60}(?:[ ]/[ ]|/|:(?=\S))(?P<bare>[!-.0-~][!-~]*)""",
    re.ASCII,
)
_NEXT_SETTING = re.compile(r"[&;]\w{2,30}=")
_WORD = re.compile(r"[!-~]+")
_SENTENCE_END = re.compile(r"[.?!]\s+(?=[A-Z][a-z]*\s)|[\n。]")
_CLAUSE_END = re.compile(
    r"[.,;!?)|](?:\s|$)|\s(?:and|but|if|for|so|on)\s|\s[-–(|]|[\r\n。、]|です|$"
)
_ABOUT_THE_FEATURE = re.compile(
    r"(?i)\b(?:forgot(?:ten)?|reset|change|wrong|lost|a|no|each|every|if the|when the)[ -]$"
)
_REACH = 120
_SHORTEST, _SHORTEST_UNLINKED, _SHORTEST_KEY = 4, 8, 12


def labelled_secrets(text: str) -> Iterator[Secret]:
    for label in LABEL.finditer(text):
        kind: Kind = "key" if label.lastgroup in ("key", "loose") else "password"
        for start, end in (*_linked(label), *_after_a_user(label), *_nearby(label)):
            yield Secret(start, end, kind)


def _linked(label: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The value that follows its label directly."""
    text, sort = label.string, label.lastgroup
    found = _LINKED.match(text, label.end(), label.end() + 4 * _REACH)
    if not found or not found.lastgroup or sort == "login":
        return
    link, is_quoted = found["link"].strip(), found.lastgroup != "bare"
    start, end = found.span(found.lastgroup)
    if not is_quoted:
        start, end = _trimmed(text, start, end)
        if link == "=" and (setting := _NEXT_SETTING.search(text, start, end)):
            end = setting.start()
    value = text[start:end]
    rest = text[end : end + _REACH]
    rest = rest[: clause.start()] if (clause := _CLAUSE_END.search(rest)) else rest
    following = [] if is_quoted else rest.split()
    if len(value) < (3 if sort == "code" else _SHORTEST) or stands_for_a_value(value):
        return
    if sort == "loose":
        is_pass = label[0].lower() == "pass"
        is_secret = is_made_up(value) and (len(value) > 6 if is_pass else _is_key_like(value))
    elif value.replace("-", "").isdigit():
        is_plural = (
            bool(following) and following[0].endswith("s") and following[0] not in STOP_WORDS
        )
        is_amount = is_plural and (not link or describes(following[0]))
        is_secret = not is_amount and (sort == "code" or (bool(link) and sort == "password"))
        is_secret = is_secret or len(value) >= _SHORTEST_KEY
    elif is_made_up(value):
        is_secret = bool(link) or (_is_key_like(value) if sort == "key" else len(value) >= 6)
    elif sort == "password" and not _is_about_the_feature(label):
        if is_quoted or link == "=":
            is_secret = bool(link or " " not in value) and (is_quoted or not describes(value))
        else:
            # A passphrase is several plain words. Two are more often a description.
            is_phrase = len(following) in (2, 3, 4, 5) and link.endswith("is")
            is_secret = bool(link) and (is_phrase or not following)
            is_secret = is_secret and not any(map(may_describe, [value, *following][is_phrase:]))
            is_secret = is_secret and not (is_phrase and value.endswith(("ed", "ly")))
            end += len(rest.rstrip())
    else:
        is_assigned = link == "=" or (is_quoted and link in (":", "is"))
        is_long = bool(link) and len(value) >= 16 and not following
        is_secret = sort == "key" and (is_assigned or is_long) and not may_describe(value)
    if is_secret:
        yield start, end


def _after_a_user(label: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The second half of "admin / …"."""
    text = label.string
    if label.lastgroup == "login" and (
        found := _AFTER_A_USER.match(text, label.end(), label.end() + _REACH)
    ):
        start, end = _trimmed(text, *found.span("bare"))
        value, lead = text[start:end], text[label.end() : start].lower()
        is_account = bool(re.search(r"(?:admin|root|test|demo|guest|@[\w.-]+) ?[/:] ?$", lead))
        is_plain = is_account and value.isalnum() and not describes(value) and "/ " in lead
        is_made = is_made_up(value) and len(value) >= 6 and "/" not in value
        if is_made or (is_plain and value.lower() not in ("staff", "member", "editor", "viewer")):
            yield start, end


def _nearby(label: re.Match[str]) -> Iterator[tuple[int, int]]:
    """What looks like nothing but a password or a key, anywhere in the label's sentence."""
    text = label.string
    before = _SENTENCE_END.split(text[max(0, label.start() - _REACH) : label.start()])[-1]
    after = _SENTENCE_END.split(text[label.end() : label.end() + _REACH])[0]
    first, last = label.start() - len(before), label.end() + len(after)
    for word in _WORD.finditer(text, first, last + _REACH):
        start, end = _trimmed(text, *word.span())
        value = text[start:end]
        if start >= last or start <= label.start() < end or not is_made_up(value):
            continue
        if label.lastgroup in ("password", "login"):
            if _is_password_like(value) or _is_key_like(value):
                yield start, end
        elif _is_key_like(value):
            yield start, end


def _is_password_like(value: str) -> bool:
    has_word = re.search("[a-z]{3}", value) and not re.search(r"[/=:(]|^[a-z]+[_.-]", value)
    marks = len(re.findall(r"[\d!@#$%^&*]", value))
    # One digit is enough after a plain word. A product's name has capitals inside it.
    is_marked = marks >= 2 or bool(re.fullmatch(r"[A-Za-z][a-z]{6,}\d", value))
    return len(value) >= _SHORTEST_UNLINKED and bool(has_word) and is_marked


def _is_key_like(value: str) -> bool:
    """Unlike `order_2024_id`, a key mixes letters and digits within one long run."""
    runs = re.findall(r"[A-Za-z\d]{8,}", value) if not re.search("[/=:{]", value) else []
    return len(value) >= _SHORTEST_KEY and any(
        not run.isdigit() and sum(map(str.isdigit, run)) >= 2 for run in runs
    )


def _is_about_the_feature(label: re.Match[str]) -> bool:
    """ "Forgot password: email" and "Passwords are boring" name no one's password."""
    before = label.string[max(0, label.start() - 12) : label.start()]
    return label[0].lower().endswith(("ds", "es")) or bool(_ABOUT_THE_FEATURE.search(before))


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Without the sentence's own punctuation. An exclamation mark may well be the value's."""
    value = text[start:end]
    opened = value.lstrip("(\"'`*")
    start += len(value) - len(opened)
    return start, start + len(opened.rstrip(".,;:?)\"'`*|"))
