"""A spec's name in paths and branch names."""

import re
import unicodedata

_LONGEST_NAME = 40
_NAMELESS = "idea"


def slug(title: str) -> str:
    """Lower-case ASCII words joined by hyphens, the one shape that every tool accepts.

    >>> slug("Dad's café rota / ../v2"), slug("予約システム")
    ('dads-cafe-rota-v2', 'idea')
    """
    plain = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", title).lower())
    name = "-".join(re.findall("[a-z0-9]+", plain))
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME + 1].rsplit("-", 1)[0][:_LONGEST_NAME]
    return name or _NAMELESS
