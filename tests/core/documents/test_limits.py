import subprocess
import sys

import pytest

from tests.document_samples import pdf, repacked, word, workbook
from withme_tui.core.documents.formats import opened, sheets
from withme_tui.core.documents.formats import pdf as pdf_format

CAPPED = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_DATA, (400_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (15,) * 2)
from withme_tui.core.references.gather import gather
found = gather(sys.argv[1:], None)
print(*found.problems, *(fact.text for fact in found.facts[:3]))
"""


def swollen(data, part, size):
    return repacked(data, lambda name, xml: (name, xml + b" " * size * (part in name)))


def with_a_far_cell(name, xml):
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    return name, xml.replace(b"</sheetData>", far).replace(b"A1:B2", b"A1:XFD1048576")


PETS = [["pet", "age"], ["Rex", 3]]
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
ENTITIES = "".join(f'<!ENTITY a{n + 1} "&a{n};&a{n};">' for n in range(40))
OVERSIZED = {
    "long.docx": (
        lambda: swollen(word("a"), "document.xml", 11_000_000),
        "unpacks to more than 10",
    ),
    "long.xlsx": (lambda: swollen(workbook(a=PETS), "sheet1", 101_000_000), "more than 100 MB"),
    "far.xlsx": (lambda: repacked(workbook(a=PETS), with_a_far_cell), "the columns pet and age"),
    "page.pdf": (lambda: pdf(b" " * 50_000_000), "unpacks to more than 2 MB"),
    "aliases.yaml": (lambda: ALIASES.encode(), "counting its aliases"),
    "deep.yaml": (lambda: b"[" * 1_000_000, "nest"),
    "entities.xml": (
        lambda: f'<!DOCTYPE a [<!ENTITY a0 "x">{ENTITIES}]><a b="&a40;"/>'.encode(),
        "not valid XML",
    ),
    "deep.html": (lambda: b"<p>Staff book rooms." + b"<div>" * 100_000, "nested too deeply"),
    "wide.html": (lambda: b"<table>" + b"<tr><td colspan=50>a" * 200_000, "is over the limit"),
    "deep.sql": (lambda: b"CREATE TABLE a (b INT DEFAULT " + b"(" * 100_000, "not be parsed"),
    "long.md": (lambda: b"a" * 600_000, "over the limit of 500,000 bytes"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
@pytest.mark.parametrize("name", OVERSIZED)
def test_an_oversized_file_is_dealt_with_under_a_cap_on_memory_and_time(tmp_path, name):
    make, outcome = OVERSIZED[name]
    (tmp_path / name).write_bytes(make())
    command = [sys.executable, "-c", CAPPED, tmp_path / name]
    assert outcome in subprocess.run(command, capture_output=True, text=True).stdout


STORIES = [["Story", "Priority"], *([f"Wish {n}", "Must"] for n in range(5))]


@pytest.mark.parametrize(
    ("module", "limit", "name", "content", "cut"),
    [
        (sheets, "MAX_SHEETS", "a.xlsx", workbook(a=PETS, b=PETS, c=PETS), "has 3 sheets"),
        (sheets, "MAX_ROWS", "a.xlsx", workbook(a=STORIES), "first 2 rows"),
        (sheets, "MAX_ROWS", "a.csv", "\n".join(map(",".join, STORIES)), "first 2 rows"),
        (sheets, "MAX_COLUMNS", "a.xlsx", workbook(a=[["id", "name", "age"]]), "is too wide"),
        (pdf_format, "MAX_PAGES", "a.pdf", pdf(*[["It prints."]] * 3), "has 3 pages"),
        (opened, "MAX_BLOCKS", "a.docx", word(*["It prints."] * 3), "limit of 2 paragraphs"),
        (opened, "MAX_BLOCKS", "a.md", "It prints.\n" * 3, "limit of 2 paragraphs"),
    ],
    ids=range(7),
)
def test_every_cut_is_reported(document, monkeypatch, module, limit, name, content, cut):
    assert document(name, content).cuts == []
    monkeypatch.setattr(module, limit, 2)
    (reported,) = document(name, content).cuts
    assert cut in reported


def test_a_readme_says_how_much_of_it_is_proposed(document):
    facts, (cut,) = document("README.md", " ".join(f"It books room {n} daily." for n in range(20)))
    assert len(facts) == 15 and "20 sentences" in cut


def test_a_file_that_takes_too_long_is_cut_and_says_so(document, monkeypatch):
    monkeypatch.setattr(opened, "MAX_SECONDS", -1)
    assert "Only the first 0 were read" in document("a.pdf", pdf(["It prints."])).cuts[0]
