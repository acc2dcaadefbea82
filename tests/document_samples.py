"""Word, Excel and PDF files, made for tests and benchmarks."""

import io
import zipfile
import zlib

import docx
import openpyxl
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


def saved(document):
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()


def word(*parts):
    """Each part is a paragraph, a (style, text) pair, a list of rows, or raw `<w:…>` XML."""
    document = docx.Document()
    for part in parts:
        if isinstance(part, list):
            table = document.add_table(0, len(part[0]))
            for row in part:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        elif isinstance(part, tuple):
            document.add_paragraph(part[1], part[0])
        elif part.startswith("<w:"):
            (element,) = parse_xml(f"<w:body {nsdecls('w')}>{part}</w:body>")
            document.element.body.sectPr.addprevious(element)
        else:
            document.add_paragraph(part)
    return saved(document)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(book)


def repacked(data, change):
    """The same archive with `change(name, bytes)` giving each part's new name and bytes."""
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(*change(name, old.read(name)))
    return packed.getvalue()


def pdf(*pages):
    """Each page is a list of lines, or the bytes of its content. `# ` sets a line large."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        stream = zlib.compress(page if isinstance(page, bytes) else _drawn(page))
        objects += [
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents %d 0 R "
            b"/Resources << /Font << /F 3 0 R >> >> >>" % (len(objects) + 2),
            b"<< /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream" % (len(stream), stream),
        ]
    data, offsets = b"%PDF-1.4\n", b""
    for number, body in enumerate(objects, 1):
        offsets += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    ending = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (size, len(data))
    return data + b"xref\n0 %d\n0000000000 65535 f \n" % size + offsets + ending


def _drawn(lines):
    content = b""
    for number, line in enumerate(lines):
        size, text = (16 if line.startswith("# ") else 11), line.removeprefix("# ").encode("cp1252")
        content += b"BT /F %d Tf 50 %d Td <%s> Tj ET\n" % (
            size,
            800 - 18 * number,
            text.hex().encode(),
        )
    return content
