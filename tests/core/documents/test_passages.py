import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from withme_tui.core.documents.passages import passages_in


def texts(text):
    return [fact.text for fact in passages_in(text)]


def led(text):
    return [(fact.lead_in, fact.text) for fact in passages_in(text)]


@pytest.mark.parametrize(
    "line",
    [
        "#fff is the background",
        "# of seats is 40",
        "-5 degrees is the lowest",
        "> 5 seconds is too slow",
        "2024. That is the year",
        "Show *.tmp, __init__.py, <b> and `a | b` as typed",
        "Use <!-- more --> as the marker",
        "Status: open or closed",
        "About ~5 to ~10 a day",
        "Statuses:",
        "---",
    ],
)
def test_a_line_stays_as_it_was_typed(line):
    assert " ".join(texts(line)) == line and all(fact.ticked for fact in passages_in(line))


def test_a_one_line_answer_loads_no_library():
    program = (
        "import sys; from withme_tui.core.documents.passages import passages_in;"
        "passages_in('Staff book rooms.'); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert "withme_tui.core.documents.plain" in loaded.split()
    assert not {"markdown_it", "lxml", "yaml", "charset_normalizer"} & set(loaded.split())


@pytest.mark.parametrize(
    "lines",
    [
        ["Users can sign in", "Users can sign out"],
        ["customers can book an appointment online from their own phone", "staff see the diary"],
        ["CSV", "Optional", "PDF"],
        ["患者が予約できる。", "前日に通知する。"],
    ],
)
def test_a_new_line_ends_a_statement(lines):
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "lines",
    [
        [
            "Dr. Lee runs the clinic with two receptionists, who take calls from",
            "Monday to Friday.",
        ],
        ["When a customer cancels late in the day the office should always get", "a text."],
        ["- Reminders go out a day ahead", "  Unless they are switched off"],
    ],
)
def test_wrapped_prose_is_joined(lines):
    assert texts("\n".join(lines)) == [" ".join(" ".join(lines).split()).removeprefix("- ")]


def test_a_lead_in_holds_its_list_up_to_the_blank_line():
    assert led("It is small. It must never:\nEmail at night\nDelete a job\n\nIt prints.") == [
        ("", "It is small."),
        ("It must never:", "Email at night"),
        ("It must never:", "Delete a job"),
        ("", "It prints."),
    ]


def test_each_list_keeps_its_own_lead_in_and_each_item_its_parent():
    assert led("Cats:\n- weight\nStaff must never:\n\n• Invoices\n   • delete them") == [
        ("Cats:", "weight"),
        ("Staff must never: Invoices:", "delete them"),
    ]


@pytest.mark.parametrize("heading", ["Things it must never do", "Guests cannot", "Admins can"])
def test_a_heading_that_its_items_complete_stays_with_them(heading):
    assert led(f"## {heading}\n- delete a job") == [(f"{heading}:", "delete a job")]


def test_items_code_and_commands_are_never_cut_apart():
    code = "```sh\nlogt --since 1h\n\n- a. B\n```"
    facts = passages_in(f"1. Search. Then filter.\n{code}\n$ logt a.log | wc. Done")
    assert [(fact.form, fact.text) for fact in facts] == [
        ("item", "Search. Then filter."),
        ("code", code),
        ("code", "$ logt a.log | wc. Done"),
    ]


@pytest.mark.parametrize(
    "layout", ["## {}\n- Tips", "{}:\nTips", "**{}**\n* Tips", "4. {}\n- Tips"]
)
@pytest.mark.parametrize(
    ("heading", "reading"),
    [
        ("Out of scope (for now)", "exclusion"),
        ("Things we are not doing this year", "exclusion"),
        ("Ideas we considered but decided not to build", "exclusion"),
        ("Old requirements (superseded)", "exclusion"),
        ("Ideas we turned down", "exclusion"),
        ("What we said no to", "exclusion"),
        ("Won’t do", "exclusion"),
        ("REJECTED IDEAS", "exclusion"),
        ("Future work / Ideas for v3", "exclusion"),
        ("今回は対象外", "exclusion"),
        ("Must-haves", "must"),
        ("Should have", "should"),
        ("Payments (nice to have)", "could"),
        ("あれば嬉しい機能", "could"),
        ("Risks & Mitigations", "background"),
        ("Open questions", "open"),
        ("In scope", "requirement"),
        ("Deferred payments", None),
        ("Exclusive features", None),
        ("Future trips", None),
        ("Background checks", None),
        ("Risk scores", None),
        ("除外リストの管理", None),
    ],
)
def test_only_a_whole_heading_sets_role_and_strength(layout, heading, reading):
    fact = passages_in(layout.format(heading))[-1]
    assert (fact.text, fact.strength or fact.role) == ("Tips", reading)


def test_an_exclusion_does_not_reach_the_thought_after_its_list():
    facts = passages_in("## Later\n### Money\n- Payroll\n\n## Rejected\n- Tips\n\nIt takes cards.")
    assert [fact.role for fact in facts] == ["exclusion", "exclusion", None]
    assert facts[0].subject == "Money"


def test_a_line_may_carry_its_own_priority():
    text = "- [P2] Export\n- Chat - Won't have\n- Later: tips\n- Phone number (optional)"
    assert [f.strength or f.role for f in passages_in(text)] == ["should", *["exclusion"] * 2, None]


@pytest.mark.parametrize(
    "text",
    [
        "Attendees:\n- name\n- email",
        "Date: when the job was done\nStatus: open or closed\nLocation: the address",
        "Admin: can delete\nMember: can book\nAdmin: can export\nMember: can cancel",
    ],
)
def test_an_answer_is_not_taken_for_minutes_or_a_transcript(text):
    assert [(fact.ticked, fact.role) for fact in passages_in(text)] == [(True, None)] * len(
        texts(text)
    )


PIECES = [
    *("\n", "\n", "\n\n", "  ", "\t", "- ", "• ", "## ", ": ", ":\n", ". ", " | ", "\n|-|-|\n"),
    *("~~", "```", "**", "<!--", "-->", "---", "alpha", "Beta", "gamma can go", "予約"),
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_word_is_lost(text):
    kept = " ".join(f"{fact.subject} {fact.lead_in} {fact.text}" for fact in passages_in(text))
    assert [word for word in re.findall("alpha|Beta|gamma|予約", text) if word not in kept] == []


@pytest.mark.parametrize("lead_in", ["Do not:", "It will not:", "It must not do:", "It is not to:"])
def test_a_prohibition_is_no_exclusion(lead_in):
    (fact,) = passages_in(f"{lead_in}\n- email at night")
    assert (fact.lead_in, fact.role) == (lead_in, None)


def test_exclusions_may_be_the_name_of_a_feature():
    facts = passages_in("Exclusions:\n- Users can list folders to skip.\n- Payroll")
    assert [fact.role for fact in facts] == [None, "exclusion"]
