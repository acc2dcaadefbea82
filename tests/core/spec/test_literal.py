"""A person's text stays text, as a CommonMark parser with GitHub's extensions reads it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.spec_samples import HOSTILE, around
from withme_tui.core.language.clean import clean
from withme_tui.core.spec.formats import render
from withme_tui.core.spec.literal import inline, quoted

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
FORMATS = ["markdown", "spec-kit", "kiro", "openspec"]
PIECES = [
    *"#*_`~|<>[]()!&;:\\-+=.@\"'/^ \t\n",
    *("```", "~~~", "**", "1.", "1)", "a", "b_c", "語", "7", "<b>", "&lt;", "&#35;", "](", " * "),
    *("<1@a.b>", "<!--", "    ", "\u3000"),
]
texts = (
    st.one_of(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join), st.text())
    .map(lambda text: clean(text).strip())
    .filter(bool)
)


def tokens(markdown):
    return [part for token in PARSER.parse(markdown) for part in (token, *(token.children or ()))]


def structure(markdown):
    return [t.type + t.tag for t in tokens(markdown) if t.type not in ("text", "code_inline")]


def shown(markdown):
    return "".join(
        t.content for t in tokens(markdown) if t.type in ("text", "code_inline", "fence")
    )


@settings(max_examples=400, deadline=None)
@given(texts.filter(lambda text: "\n" not in text))
def test_a_line_renders_as_typed_in_every_position(text):
    for frame in ("# {0}", "- {0} (S1)", "- {0}", "1. **{0}:** {0} → {1} {1}, {0})"):
        markdown = frame.format(inline(text), quoted(text))
        assert structure(markdown) == structure(frame.format("x", "x"))
        assert shown(markdown).count(text) >= frame.count("{")


def check_stays_text(text, format_name):
    # The words and a closing colon or question mark decide where a statement is filed.
    harmless = re.sub(r"(?![:?：？]$)[^\w\n]", "·", text).replace("_", "z")
    markdown = render(around(text), format_name)
    assert structure(markdown) == structure(render(around(harmless), format_name))
    assert text in markdown
    assert text in shown(markdown)


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("text", HOSTILE)
def test_markup_cannot_change_a_documents_structure(text, format_name):
    check_stays_text(text, format_name)


@settings(max_examples=60, deadline=None)
@given(texts, st.sampled_from(FORMATS))
def test_no_text_can_change_a_documents_structure(text, format_name):
    check_stays_text(text, format_name)


@pytest.mark.parametrize(
    "text",
    [
        "list[str]",
        "[/bold]",
        "🎉 snake_case_name",
        "~200 users, 2 * 3 = 6, <400 ms, x > 5",
        "C# & F#, issue #4",
        "C:\\Users\\ann",
        "3.5 stars cost $5 (or £4)",
        "予約は「前日」まで。",
    ],
)
def test_harmless_text_is_left_untouched(text):
    assert inline(text) == text
