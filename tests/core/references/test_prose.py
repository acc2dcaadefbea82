import io
import zipfile

import pytest

NOTES = """\
# Never Late v2

Dr. Lee runs the clinic with two receptionists, who take calls from
Monday to Friday. Paper is **too** slow.

Each booking has:
- a time
- a patient

1. Show [/bold] and list[str] as typed
2. CSV export

Receptionists must not:
  • Delete a patient's whole history

```
print("code")
```

## Things we are not doing this year
- Take card payments online
"""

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
Make sure that Python is present first.

## Booking rules
A bench is held for two hours.

## License
Anyone may copy this program freely.
"""


def test_notes_give_every_sentence_and_bullet_with_the_context_it_needs(read):
    assert read("notes.md", NOTES) == [
        "Dr. Lee runs the clinic with two receptionists, who take calls from Monday to Friday.",
        "Paper is **too** slow.",
        "Each booking has: a time",
        "Each booking has: a patient",
        "Show [/bold] and list[str] as typed",
        "CSV export",
        "Receptionists must not: Delete a patient's whole history",
        "Things we are not doing this year: Take card payments online",
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["We open at 9:00, and close at 17:30", "Lunch is at 12:00, for one hour"],
        ["Staff log in daily", "Managers approve leave", "Reports go out weekly"],
        ["Search", "Export to CSV", "Text reminders"],
        ["患者が予約できる。", "前日に通知する。"],
    ],
)
@pytest.mark.parametrize("name", ["notes.txt", "requirements.txt", "IDEA"])
def test_plain_lines_are_notes_whatever_the_file_is_called(read, name, lines):
    assert read(name, "\n".join(lines)) == lines


@pytest.mark.parametrize(
    "text",
    [
        "Staff book rooms.\n\nOut of scope:\nTaking card payments online\nPayroll\n",
        "Staff book rooms.\nOut of scope\n\nTaking card payments online\nPayroll\n",
        "- Staff book rooms.\nOut of scope:\n- Taking card payments online\n- Payroll\n",
        "• Staff book rooms.\n\n**Out of scope**\n• Taking card payments online\n• Payroll\n",
    ],
)
def test_a_caption_without_markup_still_qualifies_its_lines(read, text):
    assert read("notes.txt", text) == [
        "Staff book rooms.",
        "Out of scope: Taking card payments online",
        "Out of scope: Payroll",
    ]


def test_a_readme_gives_only_what_describes_the_product(read):
    assert read("README.md", README) == [
        "Test Runner books lab benches for students.",
        "Waiting lists",
        "A bench is held for two hours.",
    ]


def test_a_restructured_text_readme_loses_its_markup(read):
    text = (
        "Rota\n~~~~\n\n.. image:: https://a.test/b.svg\n   :alt: the build is passing\n\n"
        "Rota plans `staff shifts <https://a.test>`_ for shops.\n"
    )
    assert read("README.rst", text) == ["Rota plans staff shifts for shops."]


def test_a_page_gives_its_content_without_menus_or_scripts(read):
    html = (
        "<title>Home page of Rota</title><script>let a = 'not a real sentence'</script>"
        "<nav><p>Go to the other pages</nav><h1>Rota</h1><p>Rota plans <b>shifts</b> &amp; leave."
        "<ul><li>Swap shifts<li><a href=/x>Our pricing plans</a></ul><footer>Made in a small shed"
    )
    assert read("a.html", html) == ["Rota plans shifts & leave.", "Swap shifts"]


def test_a_word_document_reads_like_notes(read):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(
            "word/document.xml",
            '<w:document xmlns:w="w"><w:p><w:r><w:t>Staff bo</w:t></w:r><w:r><w:t>ok rooms.</w:t>'
            '</w:r></w:p><w:p><w:pPr><w:pStyle w:val="Heading2"/></w:pPr><w:t>Later</w:t></w:p>'
            "<w:p><w:pPr><w:numPr/></w:pPr><w:t>Payroll</w:t></w:p></w:document>",
        )
    assert read("brief.docx", data.getvalue()) == ["Staff book rooms.", "Later: Payroll"]
    assert "is damaged" in read("brief.docx", data.getvalue()[:40])[0]


def test_a_very_long_paragraph_keeps_its_sentences_whole(read):
    rules = [f"Room {number} may be booked by any member of staff." for number in range(300)]
    assert read("notes.txt", " ".join(rules)) == rules
