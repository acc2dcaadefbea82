"""The words that withme itself adds to a spec, in English and Japanese."""

from collections.abc import Iterable
from typing import Literal

from withme_tui.core.language.inflect import listed

Language = Literal["en", "ja"]

_PHRASES: dict[str, tuple[str, str]] = {
    # Headings
    "untitled": ("Untitled idea", "無題のアイデア"),
    "context": ("Purpose and context", "目的と背景"),
    "motives": ("Why it matters", "大切な理由"),
    "out_of_scope": ("Out of scope", "対象外"),
    "functional": ("Functional requirements", "機能要件"),
    "data": ("Data", "データ"),
    "non_functional": ("Non-functional requirements", "非機能要件"),
    "acceptance": ("Acceptance criteria", "受け入れ条件"),
    "examples": ("Examples", "例"),
    "assumptions": ("Assumptions", "前提"),
    "risks": ("Risks", "リスク"),
    "open_questions": ("Open questions", "未解決の質問"),
    "next_steps": ("Next steps", "次のステップ"),
    "sources": ("Sources", "出典"),
    # Dimensions; `data` is among the headings
    "purpose": ("Purpose", "目的"),
    "behavior": ("Behavior", "動作"),
    "constraints": ("Constraints", "制約"),
    "quality": ("Quality", "品質"),
    # The top of the page
    "unfinished": ("Unfinished draft.", "未完成の下書きです。"),
    "not_ready": ("Not ready to build from.", "まだ実装には不十分です。"),
    "ready": ("Ready.", "実装に着手できます。"),
    # Beside a line
    "should": ("should", "推奨"),
    "could": ("could", "任意"),
    "example": ("Example: ", "例: "),
    "motive": ("Why: ", "理由: "),
    "background": ("Assumed: ", "前提: "),
    "about": ("about {}", "{} について"),
    "from": ("from {}", "出典 {}"),
    "unsettled": ("unsettled", "未確定"),
    "recommended": ("recommended by {}", "{}の提案"),
    "checks": ("checks {}", "{} の確認"),
    "suggested": ("suggested by {} and accepted", "{}の提案を本人が承認"),
    "withme": ("withme", "withme"),
    "person": ("the person", "本人"),
    "model": ("a model", "モデル"),
    "agent": ("an agent", "エージェント"),
    # Assumptions and open questions
    "left_to_builder": ("Left to the builder: {}", "実装者に一任: {}"),
    "not_applicable": ("Does not apply: {}", "該当なし: {}"),
    "assumed": (
        "The interview moved on without settling {}.",
        "{}は確定しないまま先へ進みました。",
    ),
    "undecided": ("Still to ask about: {}", "未確認の項目: {}"),
    # Next steps
    "resume": ("Finish with `withme resume`.", "`withme resume` で最後まで回答する。"),
    "settle": ("Settle the open questions.", "未解決の質問に答える。"),
    "confirm": ("Confirm each assumption as you meet it.", "前提は実装時に確認する。"),
    "build": ("Build and test each numbered line.", "番号付きの各行を実装し、テストする。"),
    # Sources
    "legend": (
        "From a withme interview on {}. A numbered line is a must unless it is marked. "
        "Numbers are permanent names, not an order. What follows is a record, not to build from.",
        "{} の withme インタビューより。印のない番号付きの行は必須です。"
        "番号は固定の名前で、順序ではありません。以下は記録で、要件ではありません。",
    ),
    "turn": ("Turn {}", "ターン {}"),
    "as_said": ("As said, with the turn: {}", "発言のまま（括弧内はターン）: {}"),
    "as_corrected": (
        "As corrected, with the turn first said: {}",
        "本人が修正（括弧内は元の発言のターン）: {}",
    ),
    "corrected": ("Corrected by the person", "本人が修正"),
    "taken": ("Recommended by {} and taken, with the turn", "{}の提案を採用（括弧内はターン）"),
    "partly_taken": ("In part recommended by {}", "一部は{}の提案"),
    "worded": ("Worded by {} and accepted", "{}の文面を本人が承認"),
    "written": (
        "Written by {} and accepted, and outranked by any numbered line",
        "{}が作成し本人が承認（番号付きの行が優先）",
    ),
    "title": ("the title", "表題"),
    "summary": ("the summary", "概要"),
    "case": ("the worked cases", "受け入れ例"),
    "sample": ("the samples", "見本"),
    "assumption": ("the suggested assumptions", "提案された前提"),
    "every_line": ("every numbered line", "番号付きのすべての行"),
    "found": ("found by {}", "{}が確認"),
}


class Phrases:
    """The phrases of one language.

    >>> say = Phrases("en")
    >>> say("assumed", say.names(["data", "quality"]))
    'The interview moved on without settling Data and Quality.'
    """

    def __init__(self, language: Language) -> None:
        self.language = language
        self._japanese = language == "ja"

    def __call__(self, key: str, detail: object = "") -> str:
        return _PHRASES[key][self._japanese].format(detail)

    def names(self, keys: Iterable[str]) -> str:
        """Several phrases as a list in a sentence."""
        names = [self(key) for key in keys]
        return "、".join(names) if self._japanese else listed(names)


def in_any_language(*keys: str) -> frozenset[str]:
    """These phrases in lower case, to recognise them in a file."""
    return frozenset(phrase.lower() for key in keys for phrase in _PHRASES[key])
