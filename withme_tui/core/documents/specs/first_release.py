"""Specs that withme 1.0.0 exported, which tag each line with its statement and turn."""

import re
from dataclasses import replace

from withme_tui.core.documents.tree import Block

_TAG = re.compile(r" \(S\d+(?:, (?:turn|ターン) \d+[^()]*)?\)")
_REWORDED = re.compile(r".* — (?:Reworded|言い換え): ")
_WRAPPED = re.compile(r"The system (?:MUST|SHALL) satisfy: “(.*?)”?$")
_OWN_WORDS = re.compile(
    r"[>_]|Said: |\*\*User Story:|.*From a withme interview|.* の withme インタビュー|None\.$"
    r"|Nothing was said about this|これについての発言はありません|ありません。$"
)
_ECHOES = re.compile(r"Clarifications|Next steps|次のステップ|Scenario: Statement S\d+")


def is_from_first_release(blocks: list[Block]) -> bool:
    return any(re.search(r"\(S\d+, (?:turn|ターン) \d+", block.text) for block in blocks)


def modernised(blocks: list[Block]) -> list[Block]:
    """The same spec without the tags, and without the lines that only repeat others."""
    kept: list[Block] = []
    echo_rank, label = 0, ""
    for block in blocks:
        if block.kind == "heading" and (not echo_rank or block.level <= echo_rank):
            echo_rank, label = block.level * bool(_ECHOES.fullmatch(block.text)), block.text
        is_quotation = block.level > 1 and block.text.startswith("“")
        if is_quotation and kept:
            kept[-1] = replace(kept[-1], text=f"{kept[-1].text} {_TAG.sub('', block.text)}")
        elif block.kind == "code" or not (echo_rank or _OWN_WORDS.match(block.text)):
            kept.append(replace(block, text=_untagged(block.text, label)))
    return kept


def _untagged(text: str, label: str) -> str:
    number, text = re.fullmatch(r"(?s)(\*\*FR-\d+\*\*: )?(.*)", text).groups("")  # type: ignore[union-attr]
    text = _REWORDED.sub("", _TAG.sub("", text))
    text = re.sub(r"^(Open: )?\*\*[^*]+:\*\* ", r"\1", text)
    if wrapped := _WRAPPED.match(text):
        text = f"The system MUST satisfy: {wrapped[1]}"
    if not number and "? → " in text and label not in ("Assumptions", "Open questions"):
        text = f"{label}: {text.partition('? → ')[2]}" if label != "Open Questions" else text
    return number + text
