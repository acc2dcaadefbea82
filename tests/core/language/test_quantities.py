import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from withme_tui.core.language.sentence import read


def quantities(text):
    return list(read(text).quantities)


@pytest.mark.parametrize(
    ("text", "value", "kind", "unit"),
    [
        ("half an hour", 1800, "time", "hour"),
        ("a quarter of an hour", 900, "time", "hour"),
        ("one and a half hours", 5400, "time", "hours"),
        ("an hour and a half", 5400, "time", "hour"),
        ("a 30-day trial", 30 * 86400, "time", "day"),
        ("two working days", 2 * 86400, "time", "days"),
        ("500ms", 0.5, "time", "ms"),
        ("2GB", 2e9, "size", "GB"),
        ("half a gigabyte", 5e8, "size", "gigabyte"),
        ("a $50 deposit", 50, "money", "$"),
        ("£1.5m", 1.5e6, "money", "£"),
        ("50 cents", 0.5, "money", "cents"),
        ("99.9% uptime", 99.9, "percent", "%"),
        ("5 km", 5000, "length", "km"),
        ("20 kg", 20_000, "weight", "kg"),
        ("120 requests a minute", 2, "rate", "request"),
        ("at 9:30 pm", 21.5 * 3600, "clock", "pm"),
        ("17:30", 17.5 * 3600, "clock", ""),
        ("12 am", 0, "clock", "am"),
        ("4,000 raw files", 4000, "count", "file"),
        ("10 000 users", 10_000, "count", "user"),
        ("50k users", 50_000, "count", "user"),
        ("twenty-five seats", 25, "count", "seat"),
        ("two hundred and fifty", 250, "count", ""),
        ("fifty million", 5e7, "count", ""),
        ("a dozen or so people", 12, "count", "person"),
        ("one small café", 1, "count", "café"),
        ("make that 50", 50, "count", ""),
        ("１００人", 100, "count", "人"),
        ("1万5千円", 15_000, "money", "円"),
        ("三十分", 1800, "time", "分"),
        ("2時間", 7200, "time", "時間"),
        ("午後3時", 15 * 3600, "clock", "時"),
        ("两个月", 60 * 86400, "time", "个月"),
    ],
)
def test_an_amount_is_read_in_its_base_unit(text, value, kind, unit):
    (found,) = quantities(text)
    assert (found.value, found.kind, found.unit) == (pytest.approx(value), kind, unit)


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("Max 10 users", "at most"),
        ("no more than 5 people", "at most"),
        ("it must not exceed 10 MB", "at most"),
        ("nobody should wait more than 3 seconds", "at most"),
        ("120 seconds or less", "at most"),
        ("5-10 users", "at most"),
        ("3秒以内", "at most"),
        ("more than 5 people", "at least"),
        ("no fewer than 5 people", "at least"),
        ("100+ users", "at least"),
        ("8文字以上", "at least"),
        ("roughly 180 GB", "about"),
        ("a few hundred", "about"),
        ("it takes 5 minutes", "exactly"),
    ],
)
def test_the_words_around_an_amount_give_its_bound(text, bound):
    assert [found.bound for found in quantities(text)] == [bound]


@pytest.mark.parametrize(
    "text",
    [
        "Windows 11 and Python 3.11",
        "2FA, 3D, S3, 24/7, v1.2.3, the 1st",
        "2026-12-25",
        "a one-way sync for the new one, and no one else",
        "a second shooter",
        "report type 3 in drawer 4",
        "Bus 12 leaves from gate 3",
        "Kiln 2 is electric",
        "a single-player game",
        "一覧を十分に見る",
    ],
)
def test_names_dates_and_pronouns_are_not_amounts(text):
    assert quantities(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Type 5 letters to search",
        "Give the team 5 licences",
        "Give each room 5 chairs",
        "Book the room 5 days ahead",
        "Maybe 5 is enough",
        "Keep 5",
        "Small team 5 people",
        "Budget 5 is fine",
    ],
)
def test_a_number_that_counts_is_not_taken_for_a_name(text):
    assert [found.value for found in quantities(text)] in ([5], [5 * 86400])


def test_offsets_point_into_the_text_as_typed():
    text = "İ… keep ３０ days"
    (found,) = quantities(text)
    assert text[found.start : found.number_end] == "３０"
    assert text[found.start : found.end] == "３０ days"


def test_a_price_keeps_its_period():
    (found,) = quantities("$5 a week")
    assert (found.value, found.kind, found.per) == (5, "money", 7 * 86400)


PIECES = "1 0 , . : - $ a half few hundred k 万 十 ３ ٣ ² pm per day".split() + [" "] * 6


@settings(deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_amounts_in_any_text_are_in_order_and_do_not_overlap(text):
    reached = 0
    for found in quantities(text):
        assert reached <= found.start < found.number_end <= found.end <= len(text)
        reached = found.end


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("three quarters of an hour", 2700),
        ("a quarter of a million downloads", 250_000),
        ("half a million users", 500_000),
        ("a tenth of a millimetre", 0.0001),
        ("a full kilo", 1000),
    ],
)
def test_a_share_of_a_whole_is_worked_out(text, value):
    assert [quantity.value for quantity in quantities(text)] == [pytest.approx(value)]


@pytest.mark.parametrize("text", ["a week view", "a day pass", "it syncs one way"])
def test_a_number_that_only_describes_is_no_amount(text):
    assert quantities(text) == []
