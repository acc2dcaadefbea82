"""The words that withme itself adds to a spec, in English and Japanese."""

from collections.abc import Iterable

from withme_tui.core.language.inflect import listed
from withme_tui.core.spec.records import Language

_PHRASES: dict[str, tuple[str, str]] = {
    # Headings
    "untitled": ("Untitled idea", "無題のアイデア"),
    "context": ("Purpose and context", "目的と背景"),
    "motives": ("Why it matters", "理由と価値観"),
    "out_of_scope": ("Out of scope", "対象外"),
    "functional": ("Functional requirements", "機能要件"),
    "data": ("Data", "データ"),
    "non_functional": ("Non-functional requirements", "非機能要件"),
    "acceptance": ("Acceptance criteria", "受け入れ基準"),
    "assumptions": ("Assumptions", "前提"),
    "risks": ("Risks", "リスク"),
    "open_questions": ("Open questions", "未解決の質問"),
    "next_steps": ("Next steps", "次のステップ"),
    "other": ("Other points", "その他"),
    # Dimensions; `data` is among the headings
    "purpose": ("Purpose", "目的"),
    "behavior": ("Behavior", "動作"),
    "constraints": ("Constraints", "制約"),
    "quality": ("Quality", "品質"),
    # The top of the page
    "unfinished": ("Unfinished draft.", "未完成の下書きです。"),
    "not_ready": ("Not ready to build from.", "まだ実装には不十分です。"),
    "ready": ("Ready.", "実装に着手できます。"),
    "some_open": (
        "Read the open questions before building.",
        "先に未解決の質問を確認してください。",
    ),
    "in_progress": ("The interview has not been completed.", "インタビューは途中です。"),
    "unresolved": ("Too little is known about {}.", "{}について情報が足りません。"),
    "in_conflict": ("Some statements conflict.", "矛盾する発言があります。"),
    "sketch": (
        "It is a sketch from a quick interview.",
        "簡易インタビューによる概略です。",
    ),
    "unexplored": ("Not explored in depth: {}.", "掘り下げていない観点: {}。"),
    "legend": (
        "From a withme interview on {}. Statements are quoted word for word, "
        "each with its id and the turn it was said in.",
        "{} の withme インタビューより。発言は原文のまま、ID とターンを添えて引用しています。",
    ),
    "nothing_said": ("Nothing was said about this.", "これについての発言はありません。"),
    "nothing_open": ("None.", "ありません。"),
    # Beside a statement
    "turn": ("turn {}", "ターン {}"),
    "block_below": ("See the block below.", "下のブロックを参照。"),
    "from": ("from {}", "出典 {}"),
    "reworded": ("Reworded: {}", "言い換え: {}"),
    "unsettled": ("unsettled", "未確定"),
    "confirmed": ("since confirmed", "確認済み"),
    "value": ("a value", "価値観"),
    "preference": ("a preference", "好み"),
    "policy": ("a policy", "方針"),
    "motivation": ("a motivation", "動機"),
    # Assumptions
    "left_to_builder": ("{} → Left to the builder.", "{} → 実装者に一任。"),
    "not_applicable": ("{} → Does not apply.", "{} → 該当なし。"),
    "assumed": (
        "The interview moved on without settling {}. The builder will have to assume the rest.",
        "{}は確定しないまま先へ進みました。残りは実装者が仮定する必要があります。",
    ),
    # Open questions
    "conflict": ("Which of these holds? {}", "どちらが正しいですか？ {}"),
    "hedged": ("Is this a firm requirement?", "これは確定した要件ですか？"),
    "doubted": ("Is this wanted? It was left undecided.", "これは必要ですか？ 未決定のままです。"),
    "unknown": ("{} → Not known yet.", "{} → まだ不明。"),
    "vague": ("What exactly does “{}” mean here?", "ここでの「{}」は具体的に何を指しますか？"),
    "actor": ("What will {} need from it?", "「{}」は何を必要としますか？"),
    "object": ("What details does each {} need?", "「{}」について何を記録しますか？"),
    "rule": ("What is a real example of this rule?", "この決まりの具体例は何ですか？"),
    "detail": ("What more should be known about “{}”?", "「{}」の詳細はどうなりますか？"),
    "more": ("Also not covered: {}.", "ほかに未確認の項目: {}。"),
    # Next steps
    "resume": ("Finish the interview with withme resume.", "withme resume で最後まで回答する。"),
    "settle": (
        "Settle the conflicts first: they head the open questions.",
        "未解決の質問の先頭にある矛盾を解消する。",
    ),
    "deepen": ("Find out more about {} before building.", "実装の前に{}を詳しく確認する。"),
    "answer": (
        "Go through the open questions with the person interviewed, from the top.",
        "未解決の質問を上から順に本人に確認する。",
    ),
    "decide": (
        "Decide what was left to the builder, and write the decisions down.",
        "実装者に一任された点を決めて記録する。",
    ),
    "build": (
        "Plan the build from the functional requirements.",
        "機能要件をもとに実装を計画する。",
    ),
    "test": ("Turn the acceptance criteria into tests.", "受け入れ基準をテストにする。"),
}


class Wording:
    """The phrases of one language.

    >>> say = Wording("en")
    >>> say("unexplored", say.names(["data", "quality"]))
    'Not explored in depth: Data and Quality.'
    """

    def __init__(self, language: Language) -> None:
        self._japanese = language == "ja"

    def __call__(self, key: str, detail: object = "") -> str:
        english, japanese = _PHRASES[key]
        return (japanese if self._japanese else english).format(detail).strip()

    def names(self, keys: Iterable[str]) -> str:
        """Several phrases as a list in a sentence."""
        names = [self(key) for key in keys]
        return "、".join(names) if self._japanese else listed(names)
