"""A dimension that is short of words keeps a spec from being ready, so it gets its question."""

from collections.abc import Mapping

from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.turns import Reply
from withme_tui.core.scoring.uncertainty import is_resolved

# Above this, a dimension holds a few words at most, and "nothing more" cannot make it enough.
_SOMETHING_SAID = 0.5
_REASON = Phrase(
    "A builder would have little to go on here. If nothing more applies, say “nothing”.",
    "この点はまだ情報が少なめです。ほかになければ「なし」とお答えください。",
)
_QUESTIONS: Mapping[Dimension, Phrase] = {
    "purpose": Phrase(
        "What will be different for the people involved once this exists?",
        "これができると、関わる人にとって何が変わりますか？",
    ),
    "data": Phrase(
        "Taking one real record or input as an example, which details does it hold?",
        "実際のデータを1件例にすると、どんな項目が入っていますか？",
    ),
    "behavior": Phrase(
        "Taking one real case, what should happen from the first step to the last?",
        "実際の例を1つ挙げると、最初から最後まで何が起きるべきですか？",
    ),
    "constraints": Phrase(
        "What does a builder have to use, fit in with or stay within?",
        "作る人が使うべきもの、合わせるべきもの、守るべき範囲は何ですか？",
    ),
    "quality": Phrase(
        "What would you try first, to see that it works properly?",
        "正しく動くことを確かめるために、まず何を試しますか？",
    ),
}


def thin_dimensions(state: Interview) -> list[Dimension]:
    """Those that the person has spoken about, too briefly, and that have a last question left."""
    turns = state.turns[state.deepened_at or 0 :]
    asked = {t.question.dimension for t in turns if t.question and t.question.reason in _REASON}
    given_up = {*asked, *state.dismissed}
    return [
        dimension
        for dimension in DIMENSIONS
        if dimension not in given_up and not is_resolved(state.uncertainties[dimension])
        if state.evidence[dimension].answered and not state.evidence[dimension].vague
    ]


def last_question(dimension: Dimension, state: Interview) -> Question:
    home = next((f.id for f in state.facets if f.essential and f.dimension == dimension), "")
    return Question(
        text=_QUESTIONS[dimension].said(state.language),
        kind="gap",
        dimension=dimension,
        facet=home,
        reason=_REASON.said(state.language),
        wording=_QUESTIONS[dimension].en,
        importance=5,
    )


def after_last_question(state: Interview, question: Question, reply: Reply) -> Interview:
    """ "Nothing more applies" dismisses the rest of a dimension whose essentials are covered."""
    dimension = question.dimension
    if reply != "none" or question.reason not in _REASON or dimension is None:
        return state
    is_covered = not any(
        f.essential and f.is_open for f in state.facets if f.dimension == dimension
    )
    if is_covered and state.uncertainties[dimension] <= _SOMETHING_SAID:
        return state.but(dismissed=(*state.dismissed, dimension))
    return state
