"""The sentences of a README or a web page that say what an existing product is and does."""

from collections.abc import Iterator

from withme_tui.core.documents.captions import leads
from withme_tui.core.documents.formats.opened import Opened
from withme_tui.core.documents.headings import key_of, meaning_of, title_of
from withme_tui.core.documents.places import without_struck
from withme_tui.core.documents.tree import Block, nested
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.language.sentences import sentences
from withme_tui.core.model.facts import Fact

MAX_SENTENCES = 15
_SHORTEST_ITEM, _SHORTEST_SENTENCE, _LONGEST_SENTENCE = 2, 4, 50

_OF_A_BRIEF = ("requirements", "user stories", "brief", "prd", "要件")

_ABOUT_THE_PRODUCT = Pattern(
    """(feature|overview|about|introduction|description|summary|highlight|what|why|who|goal|purpose
    |motivation|background|scope|user|概要|機能|特徴|目的)"""
)
_HOUSEKEEPING = Pattern(
    """(install*|set up|setup|usage|how to|getting|get started|quick start|quickstart|run|test
    |deploy*|develop*|contribut*|licen*|copyright|change|changelog|deprecat*|migrat*|release|history
    |news|author|maintainer|credit|thanks|acknowledg*|sponsor*|donat*|funding|help|community
    |contact|contents|documentation|docs|example|api|configur*|options|prerequisites|dependencies
    |faq|troubleshoot*|links|resources|reference|see also|learn more|related|alternatives|conduct
    |citing|citation|reporting|bugs|issues|versioning|upgrad*|screenshot|scripts
    |インストール|使い方|ライセンス|開発|セットアップ)""",
    "use|using|build|building|support $",
)
_NO_DESCRIPTION = Pattern(
    """^ (see|read|check|visit|click|run|install|clone|please|try|go to|join|follow|learn|sign up
    |sign in|subscribe|thanks|note|warning|here|if you|for (more|details|example|instance)
    |to (install|get started|run|use|learn)) !>is|lets|helps|makes|allows|provides""",
    "pip|npm|yarn|pnpm|brew|apt|cargo|gem|conda|uv|git install|add|run|clone",
    """(licen*|copyright|all rights reserved|pull request|contribut*|documentation|docs|readme
    |changelog|sponsor*|use cookies|enable javascript|issue tracker|discord|mailing list)""",
    "see|shown|listed|example below|above",
)


def description_in(blocks: list[Block], file: Opened) -> list[Fact]:
    """They are background. Those under a heading such as "Features" come first."""
    tree = nested(blocks)
    headings = [block for block in tree if block.kind == "heading"]
    if headings and (headings[0].level == 1 or headings[0] is tree[0]):
        # The title is a name, and "Test Runner" is no section on tests.
        headings[0].text = ""
    found = sorted(_described(tree, "", True), key=lambda pair: not pair[0])
    if len(found) > MAX_SENTENCES:
        file.cut(
            f"describes itself in {len(found):,} sentences. The first {MAX_SENTENCES} are proposed."
        )
    return [fact.but(source=file.source) for _, fact in found[:MAX_SENTENCES]]


def reads_like_a_brief(blocks: list[Block]) -> bool:
    """Any site lists its features, but only a brief has requirements, or a scope."""
    headings = [block.text for block in blocks if block.kind == "heading"]
    lines = [block.text for block in blocks if block.kind in ("paragraph", "item")][:200]
    demands = sum(read(line).main.modal in ("must", "should") for line in lines)
    is_named = any(key_of(title_of(text)).endswith(_OF_A_BRIEF) for text in headings)
    has_ranks = any(meaning and meaning.is_rank for meaning in map(meaning_of, headings))
    return is_named or has_ranks or 4 * demands > len(lines)


def _described(blocks: list[Block], heading: str, is_sure: bool) -> Iterator[tuple[bool, Fact]]:
    # A section with code in it is a manual, unless its heading says otherwise.
    is_manual = not is_sure and any(block.kind == "code" for block in blocks)
    for block in blocks:
        if block.kind == "heading":
            title = read(block.text)
            if not _HOUSEKEEPING.fits(title):
                is_about = not block.text or _ABOUT_THE_PRODUCT.fits(title)
                yield from _described(block.children, block.text, is_about)
        elif block.kind in ("paragraph", "item") and not is_manual:
            # "Sync" under "Roadmap" or "Non-goals" would say the opposite without it.
            lead_in = "" if is_sure and not read(heading).negated else f"{heading}:"
            for text in sentences(without_struck(block.text)):
                if _describes(text, block) and (is_sure or "`" not in text):
                    yield is_sure, Fact(text=text, source="", lead_in=lead_in, role="background")
            yield from _described(block.children, heading, is_sure)


def _describes(text: str, block: Block) -> bool:
    if leads(text) or "://" in text or text.startswith(("`", ":", "|", "$", ">", "[", "©")):
        return False
    sentence = read(text)
    fewest = _SHORTEST_ITEM if block.kind == "item" else _SHORTEST_SENTENCE
    is_sized = fewest <= len(sentence.words) <= _LONGEST_SENTENCE
    return is_sized and not sentence.is_question and not _NO_DESCRIPTION.fits(sentence)
