"""Masking what comes in, before the engine or the store sees it."""

from collections.abc import Sequence
from typing import TypeVar, cast

from withme_tui.core.frozen import Frozen
from withme_tui.core.language.clean import clean
from withme_tui.core.secrets.found import Kind
from withme_tui.core.secrets.masking import masked

_Record = TypeVar("_Record", bound=Frozen)
_Value = TypeVar("_Value")

_NAMES_IN_JAPANESE: dict[Kind, str] = {
    "password": "パスワード",
    "key": "キー",
    "private key": "秘密鍵",
    "card number": "カード番号",
}


def masked_action(action: _Record) -> tuple[_Record, tuple[Kind, ...]]:
    """The action with the secrets hidden in every text that it carries, and their kinds."""
    kinds: list[Kind] = []
    if not getattr(action, "keep_secrets", False):
        action = _masked(action, kinds)
    return action, tuple(dict.fromkeys(kinds))


def masking_notice(kinds: Sequence[Kind], language: str) -> str:
    """What to tell the person. A front end adds its own way to overrule it."""
    if language == "ja":
        names = "と".join(_NAMES_IN_JAPANESE[kind] for kind in kinds)
        return f"{names}のようなものを伏せました。その値は保存されていません。"
    names = " and ".join(f"a {kind}" for kind in kinds)
    return f"I hid what looks like {names}, so it is not stored or exported."


def _masked(value: _Value, kinds: list[Kind]) -> _Value:
    result: object = value
    if isinstance(value, str):
        # An invisible character must not keep a secret from being seen.
        text, found = masked(clean(value))
        kinds += found
        result = text if found else value
    elif isinstance(value, tuple) and type(value) is tuple:
        result = tuple(_masked(item, kinds) for item in value)
    elif isinstance(value, Frozen):
        result = value.but(**{name: _masked(field, kinds) for name, field in vars(value).items()})
    return cast("_Value", result)
