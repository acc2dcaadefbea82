"""Working out how a text file was saved.

Statistical detectors guess badly on a line or two, which is all that many files hold, so the
common encodings are told apart by rule. charset-normalizer is asked only about other scripts.
"""

import codecs
import re
import unicodedata

_SAMPLE_BYTES = 65_536
# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY_SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b")
# Bell, backspace and escape are left out: text captured from a terminal has them.
_CONTROL_BYTES = bytes([*range(0x07), *range(0x0E, 0x1A), *range(0x1C, 0x20)])
_MOST_CONTROL_SHARE = 0.1
_MOST_WESTERN_ACCENT_RUN = 4
_OTHER_SCRIPTS = ["cp1251", "koi8_r", "cp1253", "euc_jp", "gb18030", "big5", "cp949"]
_KANA = "[ぁ-ヺ]"


def to_text(data: bytes) -> str | None:
    """The text in `data`, or None when it is binary.

    >>> to_text("café".encode("cp1252")), to_text("名前".encode("cp932")), to_text(b"%PDF-1.7")
    ('café', '名前', None)
    """
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if data.startswith(_BINARY_SIGNATURES):
        return None
    sample = data[:_SAMPLE_BYTES]
    controls = len(sample) - len(sample.translate(None, _CONTROL_BYTES))
    if controls and (wide := _unmarked_utf16(sample)):
        return data.decode(wide, "replace")
    if b"\0\0" in sample or controls > max(1, len(sample) * _MOST_CONTROL_SHARE):
        return None
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        if b"\0" in sample:
            return None
        # Sample from the line that failed: a long file may be plain ASCII until then.
        start = max(data.rfind(b"\n", 0, error.start) + 1, error.start - _SAMPLE_BYTES // 2)
    if _is_damaged_utf8(sample):
        return data.decode("utf-8-sig", "replace")
    encoding = _unmarked_utf16(sample) or _legacy_encoding(data[start : start + _SAMPLE_BYTES])
    return data.decode(encoding, "replace")


def _decode_start(sample: bytes, encoding: str) -> str:
    """Decode a sample that may have been cut mid-character. Empty when it is not `encoding`."""
    try:
        return codecs.getincrementaldecoder(encoding)().decode(sample, len(sample) < _SAMPLE_BYTES)
    except UnicodeDecodeError:
        return ""


def _unmarked_utf16(sample: bytes) -> str | None:
    """The byte order under which the sample reads as ordinary text, if there is one."""

    def familiar_share(encoding: str) -> float:
        text = _decode_start(sample, encoding)
        unusual = {char for char in set(text) if unicodedata.category(char) in ("Cc", "Co")}
        if not text or unusual - set("\t\n\r\f\x1b\x07"):
            return 0
        return len(re.findall(f"[\t-~]|{_KANA}", text)) / len(text)

    # Any two ASCII letters read as one Chinese character, so only ASCII and kana are evidence.
    share, encoding = max((familiar_share(name), name) for name in ("utf-16-le", "utf-16-be"))
    return encoding if share >= (0.1 if b"\0" in sample else 0.3) else None


def _is_damaged_utf8(sample: bytes) -> bool:
    """Whether this is UTF-8 with a few stray bytes, as when a file is cut short."""
    text = sample.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    return len(re.findall(r"[^\x00-\x7f]", text)) - damaged >= max(1, 2 * damaged)


def _legacy_encoding(sample: bytes) -> str:
    if _is_shift_jis(sample):
        return "cp932"
    # Western text has accents here and there. Whole words of high bytes mean another script.
    runs = re.findall(rb"[\x80-\x9f\xa1-\xff]+", sample)
    in_words = sum(len(run) for run in runs if len(run) >= _MOST_WESTERN_ACCENT_RUN)
    if 2 * in_words > sum(map(len, runs)):
        from charset_normalizer import from_bytes

        if match := from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best():
            return match.encoding
    return "cp1252"


def _is_shift_jis(sample: bytes) -> bool:
    """Windows-1252's "don’t" is valid Shift-JIS too, but leaves a lone kanji inside a word."""
    text = _decode_start(sample, "cp932")
    if re.search(f"{_KANA}|[、。]", text):
        return True
    words = re.findall(r"[一-鿿]{2,}|(?<![A-Za-z])[一-鿿](?![A-Za-z])", text)
    # Lead bytes from 0xE0 are rare kanji, and also every accented small letter.
    everyday = sum(char.encode("cp932")[0] < 0xE0 for char in "".join(words))
    return 2 * everyday > len(re.findall(r"[^\x00-\x7f]", text))
