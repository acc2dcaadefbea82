"""A spec's name in paths and branch names."""

import re
import unicodedata
from hashlib import sha256

from withme_tui.core.language.stems import STOP_WORDS

_LONGEST_NAME = 40
_DIGEST_LENGTH = 6


def slug(title: str) -> str:
    """Lower-case ASCII words joined by hyphens, the one shape that every tool accepts.

    A title in another script gets a digest, so that two such titles never share a name.

    >>> slug("Dad's café rota / ../v2"), slug("予約システム")[:5], slug("LINE通知")[:5]
    ('dads-cafe-rota-v2', 'idea-', 'line-')
    >>> slug("Phone app to help my dad keep track of his tablets")
    'phone-app-to-help-my-dad-keep-track'
    """
    plain = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", title).lower())
    name = "-".join(re.findall("[a-z0-9]+", plain))
    if len(name) > _LONGEST_NAME:
        words = name[: _LONGEST_NAME + 1].rsplit("-", 1)[0][:_LONGEST_NAME].split("-")
        while len(words) > 1 and words[-1] in STOP_WORDS:
            words.pop()
        name = "-".join(words)
    letters = [character for character in plain if character.isalpha()]
    if name and all(c.isascii() or "LATIN" in unicodedata.name(c, "") for c in letters):
        return name
    digest = sha256(title.encode("utf-8", "replace")).hexdigest()[:_DIGEST_LENGTH]
    return f"{name or 'idea'}-{digest}"
