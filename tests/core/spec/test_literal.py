"""A person's text stays text, as a CommonMark parser with GitHub's extensions reads it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.spec_samples import HOSTILE, around
from withme_tui.core.language.clean import clean
from withme_tui.core.spec.formats import render
from withme_tui.core.spec.literal import inline, restored

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
FORMATS = ["markdown", "spec-kit", "kiro", "openspec"]
OUR_TAGS = {"", *"h1 h2 h3 h4 p ul ol li blockquote strong em code".split()}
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


def bare(text):
    """The person's own inline code is shown without its backticks, and may lose its padding."""
    return "".join(text.replace("`", "").split())


@settings(max_examples=400, deadline=None)
@given(texts.filter(lambda text: "\n" not in text))
def test_a_line_renders_as_typed_in_every_position_and_can_be_restored(text):
    for frame in ("# {0}", "- {0} _(note)_", "- {0}\n- {0}", "1. **R1** {0}, **Then** {0}"):
        markdown = frame.format(inline(text))
        assert structure(markdown) == structure(frame.format("x"))
        assert bare(shown(markdown)) == bare(shown(frame.format("¤")).replace("¤", text))
    assert restored(inline(text)) == text


def headings(markdown):
    return [t.tag for t in tokens(markdown) if t.type == "heading_open"]


def check_stays_text(text, format_name):
    markdown = render(around(text), format_name)
    assert {t.tag for t in tokens(markdown)} <= OUR_TAGS
    assert sum(t.type == "html_block" for t in tokens(markdown)) == 1
    assert markdown.endswith("\n\n<!-- withme -->\n") and tokens(markdown)[-1].type == "html_block"
    sections = [tag for tag in headings(markdown) if tag in ("h1", "h2")]
    plain = render(around(re.sub(r"[^\n]", "z", text)), format_name)
    assert sections == [tag for tag in headings(plain) if tag in ("h1", "h2")]
    assert "\n" in text or text in markdown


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


def test_inline_code_stays_inline_and_a_stray_backtick_takes_only_its_word():
    assert inline("Run `make test` and `a * b` first") == "Run `make test` and `a * b` first"
    assert inline("It is 5` tall") == "It is `` 5` `` tall"
    assert inline("予約は<b>で囲む") == "予約は``<b>``で囲む"
