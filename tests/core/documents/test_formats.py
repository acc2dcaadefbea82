import io
import unicodedata
from datetime import datetime

import openpyxl
import pypdf
import pytest
from openpyxl.styles import Font

from tests.document_samples import pdf, repacked, saved, word, workbook
from withme_tui.core.errors import WithmeError

UNSTRUCK = '<w:strike w:val="0"/>'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_word_reads_as_it_shows_with_changes_accepted(ticked):
    paragraph = (
        f"<w:p>{run('A slot takes 1')}<w:r><w:noBreakHyphen/></w:r>"
        f"<w:del><w:r><w:delText>9</w:delText></w:r></w:del><w:ins>{run('2')}</w:ins>"
        f"{run(' long', '<w:strike/>')}{run(' secret', '<w:vanish/>')}"
        f"<w:hyperlink>{run(' hours.', UNSTRUCK)}</w:hyperlink></w:p>"
    )
    boxed = f"<w:sdt><w:sdtContent><w:p>{run('Staff see the diary.')}</w:p></w:sdtContent></w:sdt>"
    assert ticked("a.docx", word(paragraph, boxed)) == [
        "A slot takes 1-2 hours.",
        "Staff see the diary.",
    ]


def test_word_headings_are_found_under_translated_ids_in_a_renamed_part(ticked):
    def translated(name, data):
        data = data.replace(b'"Heading1"', b'"berschrift1"').replace(
            b"document.xml", b"document2.xml"
        )
        return name.replace("document.xml", "document2.xml"), data

    outlined = f'<w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr>{run("Could have")}</w:p>'
    brief = word(("Heading 1", "Later"), "Staff can chat.", outlined, "Staff can print.")
    assert ticked("a.docx", repacked(brief, translated)) == [
        "exclusion: Staff can chat.",
        "could: Staff can print.",
    ]


@pytest.mark.parametrize(
    "html",
    [
        "<nav><p>Go to other pages</nav><script>a = 'b c d'</script><h2>Later</h2><ul><li>Tips</ul>"
        "<footer>Made in a shed</footer>",
        "<p><b>Later</b></p><ul><li><p>Tips</p><li><a href=/x>Our plans</a><li><s>Chat</s></ul>",
        "<style>.c1{color:red;text-decoration:line-through}</style><h3>Later</h3><p class=c1>Chat"
        "<p style='mso-list:l0 level1'><span style='mso-list:Ignore'>·</span>Tips<p hidden>Fax",
        "<div>Later:<br>- Tips</div><!-- Chat -->",
    ],
    ids=["page", "editor", "office", "mail"],
)
def test_html_gives_its_live_content(ticked, html):
    assert ticked("a.html", html) == ["exclusion: Tips"]


def test_a_cell_that_spans_rows_speaks_for_each(ticked):
    html = "<table><tr><th>Priority<th>Feature<tr><td rowspan=2>Won't<td>Tips<tr><td>Chat</table>"
    assert ticked("a.html", html) == ["exclusion: Tips", "exclusion: Chat"]


def test_a_workbook_gives_the_same_columns_as_csv(ticked):
    rows = [
        ["Sales"],
        [None, "region", datetime(2024, 1, 1), datetime(2024, 2, 1)],
        [0, "North", 5, 7],
    ]
    text = "Sales\n,region,2024-01-01,2024-02-01\n0,North,5,7"
    columns = "has the columns region, 2024-01-01 and 2024-02-01."
    assert ticked("a.xlsx", workbook(May=rows)) == [f"background: a.xlsx {columns}"]
    assert ticked("a.csv", text) == [f"background: a.csv {columns}"]


def test_a_backlog_in_a_workbook_is_read_row_by_row(ticked):
    rows = [
        ["Backlog"],
        [],
        ["Story", "Notes", "Priority"],
        ["Search", None, "P2"],
        ["Fax", None, "P1"],
    ]
    book = openpyxl.load_workbook(io.BytesIO(workbook(Plan=rows, Later=[["Feature"], ["Tips"]])))
    book["Plan"]["A5"].font = Font(strike=True)
    assert ticked("a.xlsx", saved(book)) == ["should: Search", "exclusion: Tips"]


@pytest.mark.parametrize(
    "text", ["name,in,out\nAnn,9:00,17:00", "id,title,priority\n1,Printer jammed,High"]
)
def test_data_that_looks_like_a_backlog_gives_no_rows(ticked, text):
    (fact,) = ticked("a.csv", text)
    assert fact.startswith("background: a.csv has the columns")


PAGES = (
    [
        "Acme brief",
        "# Bookings",
        "Members can book a court up to two weeks ahead, and the site sends the booking to",
        "Pat at the front desk by e-",
        "mail. Guests pay £5. A booking lasts an hour unless the club secretary extends the book-",
        "ing for a match, in which case the members who are waiting for that court get a",
        "Page 1 of 2",
    ],
    ["Acme brief", "text message.", "# Out of scope", "• Payroll", "• Tips", "Page 2 of 2"],
)


def test_a_pdf_keeps_every_sentence_across_lines_and_pages(ticked):
    assert ticked("a.pdf", pdf(*PAGES)) == [
        "Members can book a court up to two weeks ahead, and the site sends the booking to Pat at "
        "the front desk by e-mail.",
        "Guests pay £5.",
        "A booking lasts an hour unless the club secretary extends the booking for a match, in "
        "which case the members who are waiting for that court get a text message.",
        "exclusion: Payroll",
        "exclusion: Tips",
    ]


PICTURE = b"q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q"


def test_a_scanned_pdf_names_the_cause(document):
    with pytest.raises(WithmeError, match=r"a.pdf has no text in it: it is scanned"):
        document("a.pdf", pdf(PICTURE, PICTURE))
    facts, (cut,) = document("a.pdf", pdf(["Staff book rooms."], PICTURE))
    assert facts[0].text == "Staff book rooms." and "no text on page 2" in cut


def test_a_locked_pdf_names_the_cause(document):
    writer, data = pypdf.PdfWriter(io.BytesIO(pdf(["Staff book rooms."]))), io.BytesIO()
    writer.encrypt("Fakeword1")
    writer.write(data)
    with pytest.raises(WithmeError, match="is encrypted"):
        document("a.pdf", data.getvalue())


BRIEFS = {
    "a.yaml": "author: Kim\nrequirements:\n  - {text: Staff can swap shifts., priority: high}\n"
    "# - Staff can chat.\nout_of_scope: [Payroll]",
    "a.json": '{"version": 2, "mustHave": ["Staff can swap shifts."], "nonGoals": ["Payroll"]}',
    "a.toml": 'name = "Rota"\n[scope]\nmust = ["Staff can swap shifts."]\nlater = ["Payroll"]',
    "a.xml": '<brief><requirements><requirement priority="P1">Staff can swap shifts.</requirement>'
    "</requirements><outOfScope><item>Payroll</item></outOfScope></brief>",
}


@pytest.mark.parametrize("name", BRIEFS)
def test_a_brief_may_be_written_as_data(ticked, name):
    assert ticked(name, BRIEFS[name]) == ["must: Staff can swap shifts.", "exclusion: Payroll"]


def test_an_api_description_is_background(ticked):
    text = (
        "openapi: 3.1.0\npaths:\n  /pets:\n    get: {summary: Clients can list pets}\n"
        "components:\n  schemas:\n    Pet:\n      properties: {name: {}, no: {}}"
    )
    assert ticked("api.yml", text) == [
        "background: The API has `GET /pets`: Clients can list pets",
        "background: In api.yml, Pet has the fields name and no.",
    ]


def test_xml_gives_names_and_never_opens_the_file_that_an_entity_names(ticked, tmp_path):
    (tmp_path / "private").write_text("Staff can see salaries.")
    entity = f'<!DOCTYPE a [<!ENTITY b SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    text = f"{entity}<a><requirements>It can print &b;</requirements></a>"
    assert "salaries" not in "".join(ticked("a.xml", text))
    pets = "<pets><pet id='1'><name>Rex</name></pet><pet id='2'><name>Tom</name></pet></pets>"
    assert ticked("a.xml", pets) == ["background: In a.xml, pet has the fields id and name."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", b"PK\x03\x04", "is damaged"),
        ("a.xlsx", word("Staff book rooms."), "is damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1", "has a password, or is in the old Office format"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as .docx"),
        ("a.pdf", b"%PDF-1.7", "is damaged"),
        ("a.yaml", "a: 1\nb: [2\nc: 3", r"not valid YAML: .* line 3"),
        ("a.xml", "<a>\n<b></a>", r"not valid XML: .* line 2"),
    ],
    ids=range(7),
)
def test_a_bad_file_names_its_cause(document, name, content, cause):
    with pytest.raises(WithmeError, match=f"^{name} .*{cause}"):
        document(name, content)


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: unicodedata.normalize("NFD", text.replace("Must", "Ｍｕｓｔ")),
        lambda text: "Café backlog\n\n" + text.replace(",", ";").replace("\n", " \n\0", 1),
    ],
    ids=["utf-16", "windows", "decomposed", "titled"],
)
def test_a_backlog_reads_the_same_however_it_was_saved(ticked, saved_as):
    text = "Story,Priority\nZoë can open the café,Must\nGuests can tip,Won’t\n"
    assert ticked("a.csv", saved_as(text)) == [
        "must: Zoë can open the café",
        "exclusion: Guests can tip",
    ]


def test_lines_that_differ_only_in_their_numbers_are_no_page_header(ticked):
    lines = [f"• Staff can book room {number}" for number in range(10, 20)]
    assert ticked("a.pdf", pdf(lines[:5], lines[5:])) == [line[2:] for line in lines]
