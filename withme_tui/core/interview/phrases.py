"""What the interviewer says outside the packs, in English and Japanese."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from withme_tui.core.language.inflect import listed
from withme_tui.core.model.dimensions import Dimension

if TYPE_CHECKING:
    from withme_tui.core.model.statements import Role, Strength, Supplement


class Phrase(NamedTuple):
    """One thing to say. Braces are filled in when it is said."""

    en: str
    ja: str

    def said(self, language: str, **values: object) -> str:
        return (self.ja if language == "ja" else self.en).format(**values)


_DIMENSION_NAMES = {
    "purpose": Phrase("Purpose", "目的"),
    "data": Phrase("Data", "データ"),
    "behavior": Phrase("Behavior", "動作"),
    "constraints": Phrase("Constraints", "制約"),
    "quality": Phrase("Quality", "品質"),
}


def named(dimensions: Iterable[Dimension], language: str) -> str:
    """
    >>> named(["data", "quality"], "en")
    'Data and Quality'
    """
    names = [_DIMENSION_NAMES[dimension].said(language) for dimension in dimensions]
    return "、".join(names) if language == "ja" else listed(names)


_READINGS = {
    "must": Phrase("must", "必須"),
    "should": Phrase("should", "推奨"),
    "could": Phrase("could", "任意"),
    "requirement": Phrase("requirement", "要件"),
    "background": Phrase("background", "背景"),
    "exclusion": Phrase("out of scope", "対象外"),
    "example": Phrase("example", "例"),
    "motive": Phrase("motive", "動機"),
    "open": Phrase("open question", "未決"),
    "title": Phrase("title", "表題"),
    "summary": Phrase("summary", "概要"),
    "case": Phrase("acceptance case", "受け入れ例"),
    "sample": Phrase("sample", "見本"),
    "assumption": Phrase("assumption", "前提"),
}


def read_as(role: Role | Supplement, strength: Strength | None, language: str) -> str:
    return _READINGS[strength or role].said(language)


READ_AS = Phrase("Read as {readings}.", "読み取り：{readings}。")
OMITTED = Phrase(
    "Left out as talk: {words}",
    "余談として省略：{words}",
)
UNSURE = Phrase("unsure", "要確認")
AND_MORE = Phrase("and {count} more", "ほか{count}件")
SET_ASIDE = Phrase("Set aside: {ids} “{text}”", "保留：{ids}「{text}」")
DOUBTS: dict[Role, Phrase] = {
    "requirement": Phrase("or only how things are today?", "現状の説明かもしれません"),
    "background": Phrase("or something to build?", "要件かもしれません"),
    "exclusion": Phrase("or is it wanted?", "必要なものかもしれません"),
    "motive": Phrase("or something to build?", "要件かもしれません"),
}
DOUBT_ONLY_THEN = Phrase("or out of scope altogether?", "対象外かもしれません")
DOUBT_HEDGED = Phrase("is this decided?", "決定済みですか？")
DOUBT_LEFT_OVER = Phrase("what was left of a replaced sentence", "取り消した発言の残りです")

REPOSITORY = Phrase(
    "You are inside a repository. Shall I read it as background?",
    "リポジトリの中にいます。背景として読みますか？",
)
REPOSITORY_CHOICES = (
    Phrase("No references", "資料なし"),
    Phrase("Yes, read this repository", "はい、このリポジトリを読む"),
)
FETCH = Phrase(
    "Shall I open this link and read it as a reference? Nothing has been fetched.",
    "このリンクを開いて資料として読みますか？まだ何も取得していません。",
)
FETCH_CHOICES = (Phrase("No, leave it", "いいえ、読まない"), Phrase("Yes, read it", "はい、読む"))
LEFT_OUT = Phrase("left out", "除外")
KEPT_FACTS = Phrase("Keep {count} of them", "{count}件を使う")
REFERENCES = Phrase(
    "Do you have notes, files or links that I should read first?",
    "先に読んでおくメモ、ファイル、リンクはありますか？",
)
WHICH_REFERENCES = Phrase("Where are they?", "場所を教えていただけますか？")
REFERENCES_REASON = Phrase(
    "Give paths or URLs, or press Enter to go straight to your idea.",
    "パスかURLを入力してください。なければEnterで進みます。",
)
REFERENCES_WHY = Phrase(
    "Whatever a README, a spreadsheet or your notes already say, I won't need to ask.",
    "資料に書かれていることは、質問せずに済みます。",
)
CONFIRM_FACTS = Phrase(
    "I found these in your references. Are they right for this project?",
    "資料から次の内容が見つかりました。このプロジェクトに当てはまりますか？",
)
CONFIRM_FACTS_REASON = Phrase(
    "To leave some out, type “all but F2 and F5” or “only F1, F3”.",
    "一部を除くには「F2とF5以外」、選ぶには「F1とF3だけ」と入力します。",
)
KEEP_ALL = Phrase("Keep them all", "すべて使う")
KEEP_TICKED = Phrase("Keep all but those left out", "除外したもの以外を使う")
KEEP_NONE = Phrase("Keep none", "どれも使わない")
NO_FACTS = Phrase(
    "I found nothing in the references to put in the spec.",
    "資料から使える内容は見つかりませんでした。",
)

OPENING = Phrase("What do you want to build?", "何を作りたいですか？")
OPENING_REASON = Phrase(
    "A rough sentence is enough. If you have a longer brief, paste it.",
    "ひと言で構いません。企画書があれば貼り付けてください。",
)
OPENING_WHY = Phrase(
    "Your first words decide which questions are worth asking. "
    "For example: “a way for our clinic's patients to book online”.",
    "最初の説明をもとに質問を選びます。例：「クリニックの予約をネットで受け付けたい」",
)

CONFLICT = Phrase(
    "Earlier: “{earlier}”\nLater: “{later}”\nWhich is right?",
    "先の発言：「{earlier}」\n後の発言：「{later}」\nどちらが正しいですか？",
)
CORRECTION = Phrase(
    "Earlier: “{earlier}”\nLater: “{later}”\nDoes the later one replace the earlier?",
    "先の発言：「{earlier}」\n後の発言：「{later}」\n後の発言で置き換えますか？",
)
RELATED = Phrase(
    "Earlier: “{earlier}”\nLater: “{later}”\nDo both of these hold?",
    "先の発言：「{earlier}」\n後の発言：「{later}」\nどちらも正しいですか？",
)
EARLIER_TOO = Phrase("And: “{text}”", "同じく：「{text}」")
WOULD_READ = Phrase(
    "Keeping the later makes it: “{text}”", "後の発言を残すと「{text}」になります。"
)
NOTHING_CHANGED = Phrase(
    "I couldn't tell what you chose, so nothing has been taken out or accepted.",
    "どれを選んだのか分からなかったので、何も変更していません。",
)
PAIR_WHY = Phrase(
    "A builder who finds both in the spec has to guess. You can also type what is true instead.",
    "両方が仕様書に残ると、作る人が迷います。正しい内容を入力しても構いません。",
)
PAIR_CHOICES = (
    Phrase("Keep the earlier", "先の発言を残す"),
    Phrase("Keep the later", "後の発言を残す"),
    Phrase("Both hold", "どちらも正しい"),
)

HEDGE_QUOTE_LENGTH = 70
HEDGE_ONE = Phrase(
    "You said “{text}”. Is that decided?",
    "「{text}」とのことでした。決定事項としていいですか？",
)
HEDGE_MANY = Phrase(
    "You sounded unsure about these. Should I treat them as decided?",
    "これらの点は迷っているようでした。決定事項としていいですか？",
)
HEDGE_WHY = Phrase(
    "What is decided gets built. What is open is listed for you to settle later.",
    "決定事項はそのまま作られ、未決の点は一覧に残ります。",
)
HEDGE_CHOICES = (
    Phrase("Yes, go with it", "はい、それで進める"),
    Phrase("No, list it as still open", "いいえ、未決として残す"),
)

ANYTHING_MISSED = Phrase(
    "What else should the person building this know?",
    "ほかに、作る人に伝えておきたいことは何ですか？",
)
ANYTHING_MISSED_REASON = Phrase(
    "Last question: is there anything I missed?",
    "最後の質問です。聞き漏らしがあれば教えてください。",
)
ANYTHING_MISSED_WHY = Phrase(
    "Every project has something that no list of questions foresees. “Nothing” is a fine answer.",
    "どの質問にも当てはまらない事情があるものです。なければ「特になし」で構いません。",
)

VALIDATION = Phrase("Does this capture what you want?", "この内容で合っていますか？")
VALIDATION_CORRECT = Phrase("What should I correct or add?", "どこを直しますか？")
VALIDATION_WHY = Phrase(
    "The spec is built from exactly these statements. Type a correction, or edit one in the spec.",
    "仕様書はこれらの発言だけから作られます。訂正を入力することもできます。",
)
VALIDATION_CHOICES = (
    Phrase("Accept, and write the spec", "これで仕様書を作る"),
    Phrase("Correct something", "訂正する"),
    Phrase("Go deeper, with ten more questions", "あと10問、掘り下げる"),
)
HOW_TO_CORRECT = Phrase(
    "Type what is true, or edit the line that is wrong.",
    "正しい内容を入力するか、違う行を編集してください。",
)

OWN_WHY = Phrase("You wrote this question yourself.", "ご自身で書いた質問です。")
PLAIN_WHY = Phrase(
    "Whoever builds this would otherwise have to guess.",
    "作る人が推測せずに済むように伺っています。",
)
FOR_EXAMPLE = Phrase("{why} You could say, for example: {ideas}.", "{why}たとえば{ideas}などです。")

ASSUMED = Phrase(
    "It's fine not to have {dimension} all worked out. I'll mark it as assumed and move on.",
    "{dimension}は今すべて決まっていなくても大丈夫です。仮定として記録し、先へ進みます。",
)
REDIRECTED = Phrase(
    "We need to clarify {first} before discussing {dimension}, which builds on it.",
    "{dimension}の前に、前提となる{first}をはっきりさせましょう。",
)
KEPT_FOR_LATER = Phrase("I've kept that under {dimension}.", "{dimension}として記録しました。")
CLEAR = Phrase("Clear so far: {dimensions}.", "明確になった点：{dimensions}。")
NOT_CLEAR = Phrase("Not yet clear: {dimensions}.", "まだ不明確な点：{dimensions}。")
SHORTER = Phrase(
    "That answered {count} of my questions, so this will be shorter.",
    "{count}個の質問に答えが出たので、短く済みます。",
)
REPLACED = Phrase(
    "Changed. This no longer stands: “{text}”", "訂正しました。取り消した発言：「{text}」"
)
STILL_STANDS = Phrase("This part still does: “{text}”", "残した部分：「{text}」")
LEFT = Phrase(
    "At most {count} more, with this one. Say “write it up” to stop sooner.",
    "この質問を含めて、あと{count}問までです。「まとめてください」で早めに終われます。",
)
WRAPPING_UP = Phrase("Let's wrap up. One last look first.", "まとめます。最後に確認してください。")
DEPTH_SET = Phrase("I'll keep it to {count} questions.", "質問は{count}問までにします。")
SORRY_TO_REPEAT = Phrase("Sorry for asking twice.", "重ねて伺ってすみません。")
SORRY_OFF_TOPIC = Phrase("Sorry. I'll leave that subject.", "失礼しました。この話題はやめます。")
RECOMMENDED = Phrase(
    "Recommended: “{text}” {reason} Say “go with that” to take it.",
    "おすすめ：「{text}」{reason}「それでお願いします」で採用します。",
)
USUAL_ANSWERS = Phrase(
    "I can't judge that for you, but people often say: {ideas}. Take one with “the first one”, "
    "or say “you decide” to leave it to the builder.",
    "判断はできませんが、よくある答えは {ideas} です。"
    "「1つ目」で採用、「お任せします」で作る人に任せます。",
)
NO_RECOMMENDATION = Phrase(
    "I can't judge that for you. Say “you decide” to leave it to the builder, "
    "or “I don't know” to keep it open.",
    "判断はできません。「お任せします」で作る人に任せ、「分かりません」で未決として残します。",
)
WHICH_SUGGESTION = Phrase(
    "I can't tell which one you mean. Could you put it in words?",
    "どれのことか分かりませんでした。言葉で教えていただけますか？",
)
GO_ON = Phrase("Go ahead: what is it?", "どうぞ、内容を教えてください。")
