"""Hiding the secrets in a text, and keeping every other word."""

from typing import NamedTuple

from withme_tui.core.secrets.found import HIDDEN, Kind
from withme_tui.core.secrets.labelled import labelled_secrets
from withme_tui.core.secrets.shapes import shaped_secrets
from withme_tui.core.secrets.tables import tabled_secrets


class Masked(NamedTuple):
    """A text that is safe to store, and the kinds of secret that were taken out of it."""

    text: str
    kinds: tuple[Kind, ...]


def masked(text: str) -> Masked:
    """The text with each secret's value hidden. Masking it again changes nothing.

    >>> masked("The admin password is Fakezebra42, for now.")
    Masked(text='The admin password is [hidden], for now.', kinds=('password',))
    >>> masked("Passwords must be hashed with PBKDF2.").kinds
    ()
    """
    found = [*shaped_secrets(text), *labelled_secrets(text), *tabled_secrets(text)]
    parts: list[str] = []
    kinds: dict[Kind, None] = {}
    reached = 0
    for secret in sorted(found, key=lambda secret: (secret.start, -secret.end)):
        if secret.start >= reached:
            parts += [text[reached : secret.start], HIDDEN]
            kinds[secret.kind] = None
        reached = max(reached, secret.end)
    return Masked("".join(parts) + text[reached:], tuple(kinds))
