"""Telling a secret's value from the words that describe one."""

import re

from withme_tui.core.language.stems import STOP_WORDS

_PLACEHOLDER = re.compile(
    r"""[\[<{].* | \$[{(].* | \$[A-Z_]+ | %\w+% | [*x•.…_-]+ | [A-Z]+(?:_[A-Z]+\d?)+
    | (?i:your|my)[_-].* | (?:os|process|env|settings|config|self|request|secrets)\..* | [\w.]+\(.*
    | [~.]{0,2}/[\w./-]+ | \w+://.* | [\w.+-]+@[\w-]+\.[a-z.]{2,}
    | [\w./-]+\.(?:json|ya?ml|toml|txt|env|pem|py|js|ts|md|html|csv)""",
    re.VERBOSE,
)
_TECHNICAL = re.compile(
    r"""(?:sha|aes|rsa|base|pbkdf|utf|argon|oauth|auth|fido|md|hs|rs|es|ed|tls|ssl|iso|rfc|uuidv?
        |hmac|chacha|x|ipv|v|soc|nist|fips|sp|pkcs|saml|wpa|office|microsoft|windows|python|ubuntu
        |int|u?int|char|n?varchar|route|dynamics|sage)[-.]?\d+(?:[a-z]{0,2}|[-./(].*)
    | (?:hmac|pbkdf2|bcrypt|scrypt)-.* | base64url | 1password | [23]fa(?:-.*)? | i18n | a11y
    | \d[\d.,]*(?:-\d+)?\+?-?
      (?:(?:char|digit|bit|byte|letter|word|hour|day|min|sec|week|month|year|step|factor).*
        |[smhdk]|ms|hrs?|[kmg]b|st|nd|rd|th|[ap]m)""",
    re.VERBOSE | re.IGNORECASE,
)
_DESCRIBING = frozenset(
    """none null true false tbd todo n/a text string str varchar char bytes blob integer int number
    numeric field column hash salt jwt bcrypt scrypt secret private public strong weak long short
    wrong right correct incorrect valid invalid bad good fine ok okay enough blank empty unique
    random simple easy hard complex safe unsafe secure insecure set reset sent kept lost forgotten
    hidden shown known unknown chosen given stolen written plain plaintext minimum maximum min max
    least characters chars digits letters words symbols length important different separate
    overkill old new permanent standard default present absent sufficient insufficient gone
    email sms link login sso case-sensitive single-use one-time per-user user admin vault env
    key problem issue required optional mandatory hashed encrypted masked redacted
    pain nightmare rubbish stuff same
    seconds minutes hours days weeks months years bits times""".split()
)
_ADJECTIVE_ENDINGS = ("ed", "ing", "able", "ible", "al", "ory", "ary", "ive", "ous", "ly", "less")


def stands_for_a_value(value: str) -> bool:
    """Whether this is a variable, a blank to fill in or a place, as in `${DB_PASSWORD}`."""
    return bool(_PLACEHOLDER.fullmatch(value))


def describes(value: str) -> bool:
    """Whether this is known to say something about a secret, as "PBKDF2" and "24h" do."""
    word = value.lower()
    is_known = word in _DESCRIBING or word in STOP_WORDS or bool(_TECHNICAL.fullmatch(word))
    return is_known or stands_for_a_value(value)


def may_describe(value: str) -> bool:
    """The same, with any word that ends as an adjective does: "the password is rotated"."""
    is_word = value.replace("-", "").isalpha()
    return (is_word and value.lower().endswith(_ADJECTIVE_ENDINGS)) or describes(value)


def is_made_up(value: str) -> bool:
    """Whether letters are mixed with digits or signs, as in no word."""
    has_letter = any(character.isalpha() for character in value)
    return has_letter and bool(re.search(r"\d|[!@#$%^&*]\w", value)) and not describes(value)
