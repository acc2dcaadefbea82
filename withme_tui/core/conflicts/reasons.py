"""Why a pair is being asked about, in English and Japanese."""

from withme_tui.core.conflicts.changes import Change
from withme_tui.core.conflicts.doubts import Pull

_ONE_SUBJECT = ("These seem to be about the same thing.", "同じことについての発言のようです。")
_DENIES = ("One may rule out the other.", "一方がもう一方を否定しているかもしれません。")
_NAMES = (
    "They name different things for what may be one job.",
    "同じ用途に別のものが挙がっているようです。",
)
_SWEEPS = ("One may be an exception to the other.", "一方がもう一方の例外かもしれません。")
_REVISES = (
    "These seem to settle one point in two ways.",
    "同じ点について、違うことを言っているようです。",
)
_DOUBTS: dict[Pull, tuple[str, str]] = {
    "amount": _REVISES,
    "rival": _NAMES,
    "alternative": _NAMES,
    "exception": _SWEEPS,
    "only": _SWEEPS,
}
_CORRECTS = ("That sounded like a change of mind.", "前の発言の訂正のように聞こえました。")
_DROPS = (
    "The earlier one still mentions what you have just dropped.",
    "取りやめたものが、前の発言に残っています。",
)


def why_doubted(pull: Pull | None, language: str) -> str:
    return (_DOUBTS.get(pull, _DENIES) if pull else _ONE_SUBJECT)[language == "ja"]


def why_revised(language: str) -> str:
    return _REVISES[language == "ja"]


def why_corrected(change: Change, language: str) -> str:
    return (_DROPS if change.drops else _CORRECTS)[language == "ja"]
