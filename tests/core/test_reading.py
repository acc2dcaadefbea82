import io
import os
from pathlib import Path

import pytest

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import (
    MAX_NESTING,
    decode,
    parse_json,
    parse_toml,
    read_stream,
    read_text,
)

WESTERN = [
    "é",
    "café",
    "don’t",
    "It’s",
    "“I’m here”",
    "l’école",
    "éléments",
    "Größe",
    "ação",
    "£5 – €6…",
    "• item",
    "¿Qué tal? ¡Ñandú!",
    "Björk’s café™",
]
JAPANESE = [
    "あ",
    "名前",
    "名前,住所",
    "顧客ID,金額",
    "予約システム",
    "表示する。",
    "ID,日付\n1,東京",
]


@pytest.mark.parametrize("text", WESTERN)
def test_short_windows_1252_text_is_not_taken_for_japanese(text):
    assert decode(text.encode("cp1252"), "a") == text


@pytest.mark.parametrize("text", JAPANESE)
def test_short_shift_jis_text_is_not_taken_for_western(text):
    assert decode(text.encode("cp932"), "a") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text", ["ok", "├── a ✓ → ★\n", "Zoë’s café 🙂\n", "予約システムを作りたい。\n", "名前,住所\n"]
)
def test_every_unicode_form_reads_the_same(text, encoding):
    assert decode(text.encode(encoding), "a") == text


@pytest.mark.xfail(strict=True, reason="A few bytes are too little to tell encodings apart.")
@pytest.mark.parametrize(
    ("text", "encoding"), [("€6", "utf-8"), ("A site for a dog grooming salon\n予約する", "cp932")]
)
def test_a_few_unusual_characters_are_enough(text, encoding):
    assert decode(text.encode(encoding), "a") == text


def test_line_ends_fixed_spaces_and_escapes_are_cleaned():
    assert decode("a\u00a0b\r\n\x1b[31mc\r".encode(), "a") == "a b\nc\n"


@pytest.mark.parametrize(
    "data",
    ["ok".encode("utf-16-le"), b"\x7fELF\x02\x01\x01" + bytes(9), bytes(range(256)) * 9, bytes(64)],
)
def test_binary_data_is_refused_by_name(data):
    with pytest.raises(WithmeError, match="logo is not a text file"):
        decode(data, "logo")


def test_a_file_that_cannot_be_read_is_named_with_its_cause(tmp_path):
    (tmp_path / "big").write_text("x" * 11)
    (tmp_path / "folder").mkdir()
    (tmp_path / "loop").symlink_to("loop")
    os.mkfifo(tmp_path / "pipe")
    causes = {
        "big": "is over the limit of 10 bytes",
        "folder": "is a folder",
        "loop": "cannot be read",
        "pipe": "is a pipe",
        "gone": "does not exist",
    }
    for name, cause in causes.items():
        with pytest.raises(WithmeError, match=f"{name} {cause}"):
            read_text(tmp_path / name, limit=10)


def test_a_forbidden_file_says_so(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    (tmp_path / "a").write_text("x")
    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(WithmeError, match="permission denied"):
        read_text(tmp_path / "a")


def test_a_stream_is_read_up_to_its_limit():
    assert read_stream(io.BytesIO(b"abc"), "input", 3) == "abc"
    with pytest.raises(WithmeError, match="input is over the limit"):
        read_stream(io.BytesIO(b"abcd"), "input", 3)


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parse_json, '{\n"a": 1,\n"b": }'),
        (parse_json, '{\n"a": "NaN",\n"b": NaN}'),
        (parse_json, "[\n1,\n-Infinity]"),
        (parse_json, "[\n1,\n1e999]"),
        (parse_json, "{\n“a”: 1,\n“b”: }"),
        (parse_toml, "a = 1\n\nb = = 2\n"),
        (parse_toml, "a = 1\n\nb = "),
        (parse_toml, "# nan\na = 'inf'\nb = nan"),
    ],
)
def test_a_syntax_error_names_its_line(parse, text):
    with pytest.raises(WithmeError, match=r"^file .*line 3\b"):
        parse(text, "file")


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parse_json, "[" * 1_000_000),
        (parse_json, "[" * (MAX_NESTING + 1) + "]" * (MAX_NESTING + 1)),
        (parse_toml, "a = " + "[" * 100_000),
        (parse_toml, "a." * 100_000 + "a = 1"),
    ],
    ids=["unclosed", "one too deep", "arrays", "dotted key"],
)
def test_absurd_nesting_is_refused(parse, text):
    with pytest.raises(WithmeError, match="nested more than 100"):
        parse(text, "file")


def test_nesting_at_the_limit_is_accepted():
    text = "[" * MAX_NESTING + "]" * MAX_NESTING
    assert str(parse_json(text, "file")) == text


def test_curled_syntax_is_forgiven_and_curled_prose_is_kept():
    assert parse_json("{“a”: “say “hi” now”, “b”: [“”]}", "f") == {"a": "say “hi” now", "b": [""]}
    assert parse_json('{"a": "“x”, “y”"}', "f") == {"a": "“x”, “y”"}
    assert parse_toml("a = “it’s”\nb = [“x”, “y”]", "f") == {"a": "it’s", "b": ["x", "y"]}
    assert parse_toml("a = ‘x’", "f") == {"a": "x"}
