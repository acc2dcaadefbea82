"""How the Why Engine words its questions: three ways for each trigger."""

from collections.abc import Mapping

from withme_tui.core.interview.ask.follow_ups import said_back
from withme_tui.core.interview.ask.moves import whole
from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.sentence import read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question, Trigger
from withme_tui.core.model.statements import Statement

_QUOTE_LENGTH = 90
_WHY = Phrase(
    "When a builder knows your reasons, they choose well on the details that nobody asked about.",
    "理由が分かると、作る人が細かい点で適切な判断をできます。",
)
_WORDINGS: Mapping[Trigger, tuple[Phrase, ...]] = {
    "emotional": (
        Phrase(
            "That sounds like it matters. What is at stake for you there?",
            "大事な点のようですね。何がかかっているのでしょうか？",
        ),
        Phrase(
            "What happened that makes you feel so strongly about that?",
            "そう強く感じるのは、どんな出来事があったからですか？",
        ),
        Phrase(
            "What would change for you if that were taken care of?",
            "それが解決したら、何が変わりますか？",
        ),
    ),
    "decision": (
        Phrase(
            "What would tip that choice one way or the other for you?",
            "その選択の決め手になるのは何ですか？",
        ),
        Phrase(
            "What would you most regret losing, whichever way you went?",
            "どちらを選んでも、失いたくないものは何ですか？",
        ),
        Phrase("What would you need to know to settle that?", "何が分かれば決められそうですか？"),
    ),
    "topic_shift": (
        Phrase(
            "Before I move on, why is that one on your mind?",
            "先へ進む前に、その点が気になる理由を教えていただけますか？",
        ),
        Phrase("What would go wrong if that were left out?", "それがないと、何が困りますか？"),
        Phrase("What experience lies behind that point?", "その背景には、どんな経験がありますか？"),
    ),
    "novel_topic": (
        Phrase(
            "What lies behind that, and what would an outsider get wrong about it?",
            "その背景には何があり、外部の人が誤解しやすいことは何ですか？",
        ),
        Phrase(
            "What does a builder need to understand about that, to get it right?",
            "その点を正しく作るために、分かっておくべきことは何ですか？",
        ),
        Phrase("What is the story behind that?", "それには、どんな経緯がありますか？"),
    ),
    "spot_check": (
        Phrase(
            "What matters to you that I have not asked about yet?",
            "まだ伺っていない、大事なことは何ですか？",
        ),
        Phrase(
            "What background would help me ask you better questions?",
            "より良い質問をするために、知っておくべき事情は何ですか？",
        ),
        Phrase(
            "Stepping back for a moment, why is this worth building now?",
            "改めて伺いますが、なぜ今これを作りたいのですか？",
        ),
    ),
}
# These ask for facts as much as for reasons, so their answers are filed by their own words.
_INVITING = ("novel_topic", "spot_check")
_REASONS: Mapping[Trigger, Phrase] = {
    "emotional": Phrase(
        "Curious, because there was feeling in “{text}”", "「{text}」に思いを感じました。"
    ),
    "decision": Phrase(
        "Curious, because you are weighing options: “{text}”", "「{text}」と迷っているようでした。"
    ),
    "topic_shift": Phrase(
        "Curious, because you brought up something else: “{text}”",
        "「{text}」と別の話題が出ました。",
    ),
    "novel_topic": Phrase(
        "Curious, because this is new to me: “{text}”", "「{text}」は初めての話題です。"
    ),
    "spot_check": Phrase(
        "A spot check, after a long run of questions.", "質問が続いたので、一度確認します。"
    ),
}


def inquiry_drafts(state: Interview, trigger: Trigger, quoted: Statement) -> list[Question]:
    """The trigger's wordings, those not yet used in this interview first."""
    language = state.language
    used = {turn.question.wording for turn in state.turns if turn.question}
    # The question quotes what it is about, unless that is too long to read again.
    quote = "" if trigger == "spot_check" else whole(read(quoted.quotation))
    return [
        Question(
            text=said_back(quote, wording.said(language), language),
            kind="why",
            dimension="purpose",
            facet="" if trigger in _INVITING else "motives",
            reason=_REASONS[trigger].said(language, text=shorten(quoted.quotation, _QUOTE_LENGTH)),
            why=_WHY.said(language),
            wording=wording.en,
        )
        for wording in sorted(_WORDINGS[trigger], key=lambda wording: wording.en in used)
    ]
