"""Whether a spec can be built from, and why not, in the same words on screen and in every file."""

from withme_tui.core.interview.phrases import Phrase, named
from withme_tui.core.interview.readiness import is_told, open_essentials
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.interview import Interview

_SKETCH = Phrase("A quick sketch.", "簡易インタビューによる概略です。")
_UNEXPLORED = Phrase("Not explored: {names}.", "掘り下げていない観点: {names}。")
_UNANSWERED = Phrase("Not yet answered: {names}.", "未回答の必須項目: {names}。")
_THIN = Phrase("Too little is known about {names}.", "{names}について情報が足りません。")
_IN_CONFLICT = Phrase("Some statements conflict.", "矛盾する発言があります。")
_UNCHECKED = Phrase("The read-back was not accepted.", "最終確認が済んでいません。")


def thin(state: Interview) -> list[Dimension]:
    """The dimensions that too little was said about to build on."""
    return [] if state.ready else [name for name in DIMENSIONS if not is_told(state, name)]


def caveats(state: Interview, language: str) -> list[str]:
    """What a reader must know before relying on the spec. One that is not ready has a reason."""
    essentials = [] if state.ready else open_essentials(state)
    found, unexplored = [], []
    if state.depth == "quick":
        # The survey touches every dimension once. Only a question beyond it explores one.
        asked = (turn.question for turn in state.turns if turn.question)
        probed = {question.dimension for question in asked if question.kind == "probe"}
        unexplored = [name for name in thin(state) if name not in probed]
        found.append(_SKETCH.said(language))
    if unexplored:
        found.append(_UNEXPLORED.said(language, names=named(unexplored, language)))
    if labels := dict.fromkeys(f.label for f in essentials if f.dimension not in unexplored):
        found.append(_UNANSWERED.said(language, names="; ".join(labels)))
    explained = {*unexplored, *(facet.dimension for facet in essentials)}
    if rest := [name for name in thin(state) if name not in explained]:
        found.append(_THIN.said(language, names=named(rest, language)))
    if state.open_conflicts:
        found.append(_IN_CONFLICT.said(language))
    if state.done and not (state.accepted or state.ready):
        found.append(_UNCHECKED.said(language))
    return found
