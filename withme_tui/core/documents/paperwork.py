"""Setting aside the lines that are about a document itself: its date, author and page numbers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from withme_tui.core.documents.captions import states
from withme_tui.core.documents.headings import Meaning, key_of, meaning_of, rank_of, use_of
from withme_tui.core.documents.tree import Block

_FIELD = re.compile(r"\W{0,3}([^:：]{1,30}?)[*_]*(?::[*_]*\s|：)\s*(\S.*)")
_ANYWHERE = frozenset(
    """author, authors, prepared by, prepared for, written by, reviewed by, reviewers, approved by,
    last updated, last modified, last edited, revision, document owner, document status, attendees,
    apologies, in attendance, scribe,
    minutes by, note taker, next meeting, cc, bcc, action, action item, todo, to do,
    feature branch, 作成者, 作成日, 更新日, 出席者, 欠席者, 次回""".replace("\n   ", "").split(", ")
)
# Further down, "Status: open or closed" and "Location: where the van is" describe fields.
_AT_THE_TOP = frozenset(
    """date, time, location, venue, where, when, status, state, version, owner, created, updated,
    title, project, client, team, from, to, subject, sent, re, present, participants, absent, chair,
    facilitator, stakeholders, reviewer, approver, ticket, jira, epic, tags, duration, meeting, id,
    reporter, assignee, labels, milestone,
    classification, ref, our ref, your ref, distribution, contact, 日時, 日付, 場所, 参加者, 版,
    件名, 宛先, 差出人""".replace("\n   ", "").split(", ")
)
_MAIL_HEADERS = frozenset("from to subject sent date cc 件名 宛先 差出人".split())
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"(?:\d\d?\w{0,2},?\ )?"
_FURNITURE = re.compile(
    rf"""(?:page|p\.)\ ?\d+ (?:\ ?(?:of|/)\ ?\d+)? | \d+\ (?:of|/)\ \d+
    | (?:(?:strictly|company|private\ (?:and|&))\ )? confidential | internal(?:\ use)?\ only
    | (?:draft|final|version|rev|v) \W{{0,3}} (?:v?[\d.]+ (?:\W+draft)?)?
    | (?:©|copyright\ [©(\d]) .* | .* all\ rights\ reserved | sent\ from\ my\ .{{0,30}}
    | {_DAY} {_MONTH} \ {_DAY} \d{{4}} | \d{{1,4}}[-/.]\d{{1,2}}[-/.]\d{{1,4}}
    | on\ .*\ wrote: | (?:original|forwarded)\ message
    | (?:last\ )? (?:posted|edited|modified|updated|prepared|written|reviewed|created|approved)
      \ (?:by|on)\ (?-i:[A-Z\d]).{{0,60}}
    | confidential\ [-–—|].* | do\ not\ distribute
    | .* \.{{4}}\ ?\d+ | toc | </?[\w -]{{1,30}}/?> | [\W_]*""",
    re.IGNORECASE | re.VERBOSE,
)
_HANDED_TO_SOMEONE = re.compile(r"@\w+:? |TODO\b|(?i:note to self)|\[Comment\b")
_PARTS = re.compile(r" [|·•–—-] ")
_LONGEST_FURNITURE = 200
_HEADINGS_IN_A_DOCUMENT = 2


def is_document(blocks: Sequence[Block]) -> bool:
    """Whether pasted text is a whole document or a mail, and not an answer with a list in it."""
    headings = sum(map(_is_heading, blocks))
    fields = {label_of(block.text) for block in blocks[:8]}
    is_minutes = bool(fields & {"attendees", "present", "出席者"} and fields & {"date", "日時"})
    return headings >= _HEADINGS_IN_A_DOCUMENT or is_minutes or is_mail(blocks)


def _is_heading(block: Block) -> bool:
    """Text that is copied out of a word processor has its headings as bare lines."""
    is_bare = block.kind == "paragraph" and not block.tight and block.text[-1:].isalpha()
    return block.kind == "heading" or (is_bare and bool(meaning_of(block.text)))


def is_mail(blocks: Sequence[Block]) -> bool:
    fields = {label_of(block.text) for block in blocks[:8]} & _MAIL_HEADERS
    return len(fields) > 1 and bool(fields & {"subject", "件名"}) and blocks[0].kind != "lead_in"


def label_of(text: str) -> str:
    field = _FIELD.match(text)
    return key_of(field[1]) if field else ""


def rank_in(block: Block) -> Meaning | None:
    """What a line such as "Priority: P3" or "Status: Rejected" says of its section."""
    field = _FIELD.fullmatch(block.text)
    return rank_of(field[2]) if field and use_of(field[1]) in ("priority", "status") else None


def is_metadata(label: str) -> bool:
    """Whether a field with this name, at the top of a document, is about the document."""
    return label in _ANYWHERE or label in _AT_THE_TOP


def with_paperwork(blocks: Sequence[Block]) -> list[Block]:
    """The same blocks, with those that are about the document made asides.

    >>> lines = [Block("paragraph", text) for text in ("Date: 3 May", "It prints.", "Page 2")]
    >>> [block.kind for block in with_paperwork(lines)]
    ['aside', 'paragraph', 'aside']
    """
    marked: list[Block] = []
    at_top = True
    for index, block in enumerate(blocks):
        is_line = block.kind in ("paragraph", "item")
        if is_line and _is_paperwork(block, at_top):
            block = replace(block, kind="aside")
        elif block.kind == "heading":
            meaning = meaning_of(block.text)
            at_top = at_top and (index == 0 or bool(meaning and meaning.paperwork))
        elif (
            is_line and index and not label_of(block.text) and block.text.endswith((".", ":", "。"))
        ):
            meaning = meaning_of(block.text)
            at_top = at_top and bool(meaning and meaning.paperwork)
        marked.append(block)
    return marked


def _is_paperwork(block: Block, at_top: bool) -> bool:
    if not _HANDED_TO_SOMEONE.match(block.text) and (field := _FIELD.match(block.text)):
        label = key_of(field[1])
        if label in ("action", "action item", "todo", "to do", "subject"):
            return at_top or label != "subject"
        # In a list, "Author: who wrote the book" is a field of a record.
        is_named = is_metadata(label) if at_top else label in _ANYWHERE and block.kind != "item"
        return is_named and not states(field[2])
    if _HANDED_TO_SOMEONE.match(block.text):
        return True
    if block.kind != "paragraph" or len(block.text) > _LONGEST_FURNITURE:
        return False
    line = block.text.strip("*_-–—[]. ")
    return bool(_FURNITURE.fullmatch(line)) or all(map(_FURNITURE.fullmatch, _PARTS.split(line)))
