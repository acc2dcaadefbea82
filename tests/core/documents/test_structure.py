import pytest

from withme_tui.core.documents.passages import passages_in

PRD = """\
# Never Late v2

| | |
|---|---|
| Author | Kim Example |
| Status | In review |

Version 1.3 | 4 May 2024

## Contents
1. [Overview](#overview)

## 1. Overview
Couriers lose 40 minutes a day. This document describes the app.

## 2. Scanning
- Couriers can scan a **parcel** into `a_b` for <name>.
- It costs ~~£9~~ £12. <!-- ask Kim -->
- ~~Couriers can fax the depot.~~ (dropped)

## 3. Risks
| Risk | Mitigation |
|---|---|
| Theft | Phones must be wiped |

## Team
- Kim Example (PM)

## Attendees
- Attendees can register.

Page 1 of 1
"""


def test_a_brief_gives_what_it_says_of_the_product_and_nothing_about_itself(ticked):
    assert ticked("prd.md", PRD) == [
        "background: Couriers lose 40 minutes a day.",
        "Couriers can scan a parcel into `a_b` for <name>.",
        "It costs £12.",
        "background: Risk: Theft; Mitigation: Phones must be wiped",
        "Attendees can register.",
    ]


@pytest.mark.parametrize(
    "table",
    [
        "| Feature | Priority |\n|-|-|\n| Book a court | Must |\n| Tips | Won't |",
        "|#|MoSCoW|Story|Owner|\n|-|-|-|-|\n|1|M|Book a court|Al|\n|2|W|Tips|Jo|",
        "|Item|Priority|Status|\n|-|-|-|\n|Book a court|P1|New|\n|Tips|P1|Rejected|",
        "| Must | Won't |\n|-|-|\n| Book a court | Tips |",
        "| Feature | Must have | Later |\n|-|-|-|\n| Book a court | ✓ | |\n| Tips | | ✓ |",
        "| Must have | Book a court |\n|-|-|\n| Out of scope | Tips |",
        "Book a court\tMust\nTips\tWon't",
    ],
    ids=range(7),
)
def test_a_table_gives_each_line_its_priority_however_it_is_laid_out(ticked, table):
    assert ticked("a.md", table) == ["must: Book a court", "exclusion: Tips"]


def test_in_and_out_columns_are_read_downwards(ticked):
    assert ticked("a.md", "| Out | In |\n|-|-|\n| Tips<br>Chat | Quotes |\n| | Jobs |") == [
        "exclusion: Tips",
        "exclusion: Chat",
        "requirement: Quotes",
        "requirement: Jobs",
    ]


def test_a_row_keeps_its_limit_and_its_example(document):
    table = "|Requirement|Limit|Acceptance criteria|\n|-|-|-|\n|Upload a photo|5 MB|A JPEG shows|"
    wanted, example = document("a.md", table).facts
    assert wanted.text == "Upload a photo (Limit: 5 MB)"
    assert (example.role, example.about) == ("example", 0)


WISH = "guests need to check in from their phone"
TALKS = {
    "names.txt": f"Ana: Can you hear me?\nBo: Yes I can hear you. I need to leave at three.\n"
    f"Ana: Tell me more.\nBo: {WISH}\nAna: Lovely.",
    "chat.txt": f"[09:01] Dee: morning all\n[09:02] Raj: {WISH}\n[09:03] Dee: yep agreed",
    "phone.txt": f"12/03/2024, 09:01 - Dee: hi\n12/03/2024, 09:02 - Raj: {WISH}\n"
    "12/03/2024, 09:03 - Dee: we should get lunch",
    "meeting.txt": f"Ana  0:01\nIs it recording?\n\nBo  0:05\nYeah. {WISH.capitalize()}",
    "call.vtt": "WEBVTT\n\n00:01.0 --> 00:02.0\n<v Ana>Thanks for coming.\n\n00:02.0 --> 00:03.0\n"
    "<v Bo>guests need to check in\n\n00:03.0 --> 00:04.0\n<v Bo>from their phone",
    "mail.txt": f"Hi Lee,\n\nHope the knee is better!\n\n{WISH}\n\nKind regards,\nPat\nSales",
    "mail.eml": f"From: a@a.test\nSubject: Desk\n\nHello Lee,\n\n{WISH}\n\nThanks\nPat",
    "minutes.txt": f"Weekly sync\nPresent: Ana, Bo\n\n1. Desk\nAna thanked everyone for coming.\n"
    f"{WISH}\n\nBo will send the price list.\nAna to book a room.\nACTION: get three quotes",
}


@pytest.mark.parametrize("name", TALKS)
def test_of_a_conversation_only_what_is_asked_for_is_proposed(ticked, name):
    assert [text.lower() for text in ticked(name, TALKS[name])] == [WISH]


def test_how_things_are_today_is_background_in_a_transcript():
    facts = passages_in(
        f"Ana: Hi, how are you?\nBo: I have to type every paper order twice.\nAna: OK.\nBo: {WISH}"
    )
    assert [(fact.lead_in, fact.role) for fact in facts if fact.ticked] == [
        ("Bo", "background"),
        ("Bo", None),
    ]


README = """\
<h1 align="center">Test Runner</h1>

[![build](https://a.test/b.svg)](https://a.test) [Docs](https://a.test) | [Chat](https://a.test)

Test Runner books **lab benches** for
students. See the [docs](https://a.test) for more.

## Features
- Waiting lists
- [Contents](#contents)

## Installation
### On Linux
You must have Python first.

## Booking rules
A bench must be held for two hours.
"""


def test_a_readme_is_background_and_only_what_describes_the_product(ticked):
    assert ticked("README.md", README) == [
        "background: Test Runner books lab benches for students.",
        "background: Waiting lists",
        "background: A bench must be held for two hours.",
    ]


def test_a_restructured_text_readme_loses_its_markup(ticked):
    text = (
        "Rota\n~~~~\n\n.. image:: https://a.test/b.svg\n   :alt: the build is passing\n\n"
        "Rota plans `staff shifts <https://a.test>`_ for shops.\n"
    )
    assert ticked("README.rst", text) == ["background: Rota plans staff shifts for shops."]


@pytest.mark.parametrize("name", ["notes.txt", "requirements.txt", "IDEA"])
@pytest.mark.parametrize(
    "lines",
    [
        ["We open at 9:00, and close at 17:30", "Lunch is at 12:00, for one hour"],
        ["Search", "Export to CSV", "Text reminders"],
    ],
)
def test_plain_lines_are_notes_whatever_the_file_is_called(ticked, name, lines):
    assert ticked(name, "\n".join(lines)) == lines


def test_a_priority_or_status_on_its_own_line_speaks_for_its_section(ticked):
    text = (
        "## Export\nPriority: P3\nUsers can export.\n## Fax\n**Status:** Rejected\nUsers can fax.\n"
        "## Other\n- Users can print.\n  - Priority: P2\n- ❌ Chat\n- @kim book the venue"
    )
    assert ticked("a.md", text) == [
        "could: Users can export.",
        "exclusion: Users can fax.",
        "should: Users can print.",
        "exclusion: ❌ Chat",
    ]


def test_bylines_and_other_business_are_no_requirements(ticked):
    text = (
        "# Meeting\nLast edited by Wil Example\n\nPresent: Bea, Cal\n\n## Agreed for the app\n"
        "- Allergy notes\n- Approved by a manager\n\n## AOB\n- The boiler needs a service."
    )
    assert ticked("a.md", text) == [
        "Allergy notes",
        "Approved by a manager",
        "background: The boiler needs a service.",
    ]
