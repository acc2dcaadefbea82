"""Specs that withme 1.0.0 exported, which tag each line with its statement and turn."""

import re
from dataclasses import replace

from withme_tui.core.documents.tree import Block

_TAG = re.compile(r" \(S\d+(?:, (?:turn|ターン) \d+[^()]*)?\)")
_NUMBER = re.compile(r"\*\*FR-\d+\*\*: ")
_LABEL = re.compile(r"^(?:Open: )?\*\*[^*]+:\*\* ")
_REWORDED = re.compile(r"^.* — (?:Reworded|言い換え): ")
_WRAPPED = re.compile(r"(The system (?:MUST|SHALL) satisfy: )“(.*)”$")
_ASKED = re.compile(r"^.*[?？] → ")
_OWN_WORDS = re.compile(
    r"[>_]|\*\*[^*]+[.。]\*\*|Said: |\*\*User Story:|.*From a withme interview"
    r"|.* の withme インタビュー|None\.$"
    r"|Nothing was said about this|これについての発言はありません|ありません。$"
)
_ECHOES = re.compile(r"Clarifications|Next steps|次のステップ|Scenario: Statement S\d+")


def is_from_first_release(blocks: list[Block]) -> bool:
    return any(re.search(r"\(S\d+, (?:turn|ターン) \d+", block.text) for block in blocks)


def modernised(blocks: list[Block]) -> list[Block]:
    """The same spec without the tags, and without the lines that only repeat others."""
    kept: list[Block] = []
    echo_rank, heading = 0, ""
    for block, following in zip(blocks, [*blocks[1:], Block("aside")], strict=True):
        if block.kind == "heading" and (not echo_rank or block.level <= echo_rank):
            echo_rank, heading = block.level * bool(_ECHOES.fullmatch(block.text)), block.text
        if echo_rank or _OWN_WORDS.match(block.text):
            continue
        if block.kind == "code":
            kept.append(block)
        elif block.level > 1 and block.text.startswith("“") and kept:
            # An open question quotes the statement that it is about.
            kept[-1].text += f" {_TAG.sub('', block.text)}"
        elif block.text.endswith(("?", "？")) and _is_parent(block, following):
            is_quoted = following.text.startswith("“")
            kept += [replace(block, text=f"{heading}:")] * (block.level == 1 and not is_quoted)
            kept += [replace(block, text=_untagged(block.text, heading))] * is_quoted
        else:
            kept.append(replace(block, text=_untagged(block.text, heading)))
    return kept


def _is_parent(block: Block, following: Block) -> bool:
    return block.kind == following.kind == "item" and following.level > block.level


def _untagged(line: str, heading: str) -> str:
    number = found[0] if (found := _NUMBER.match(line)) else ""
    text = _LABEL.sub("", _TAG.sub("", line.removeprefix(number)))
    if line.startswith("Open: "):
        return f"[NEEDS CLARIFICATION: {text}]"
    if _TAG.search(line) and not number:
        label = found[0].replace("*", "") if (found := _LABEL.match(line)) else f"{heading}: "
        text = _ASKED.sub(lambda _: label, text)
    return number + _WRAPPED.sub(r"\1\2", _REWORDED.sub("", text))
