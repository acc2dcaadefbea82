import pytest

from withme_tui.core.references.locations import locations_in


@pytest.fixture(autouse=True)
def folder(project, monkeypatch):
    names = ["a.md", "my notes.txt", "Ann's plan (v2).md", "x, y.csv", "docs/b.md", "no", "app.js"]
    folder = project(dict.fromkeys([*names, "old site/index.html"], "x"))
    monkeypatch.chdir(folder)
    monkeypatch.setenv("HOME", str(folder))
    return folder


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("a.md docs/b.md", ["a.md", "docs/b.md"]),
        ("a.md,docs/b.md;app.js\na.md", ["a.md", "docs/b.md", "app.js"]),
        ("my notes.txt and x, y.csv", ["my notes.txt", "x, y.csv"]),
        ("\"my notes.txt\" 'a.md' “old site”", ["my notes.txt", "a.md", "old site"]),
        (r"Ann\'s\ plan\ \(v2\).md ", ["Ann's plan (v2).md"]),
        (r"'Ann'\''s plan (v2).md'", ["Ann's plan (v2).md"]),
        ("I'd start with my notes.txt, it's short (or a.md).", ["my notes.txt", "a.md"]),
        ("Yes, read the docs folder please", ["docs"]),
        (".", ["."]),
        ("a.mdを読んでください", ["a.md"]),
        ("a.mdとdocs/b.md", ["a.md", "docs/b.md"]),
        ("gone.md, docs/gone and ./away", ["gone.md", "docs/gone", "./away"]),
        ("./gone/old brief.txt a.md", ["./gone/old brief.txt", "a.md"]),
        (r"C:\Users\Ann\brief.docx", [r"C:\Users\Ann\brief.docx"]),
        ("(see https://a.test/x_(y)?q=1,2).", ["https://a.test/x_(y)?q=1,2"]),
        ("http://a.test,http://b.test", ["http://a.test", "http://b.test"]),
        ("[brief](https://a.test/b)", ["https://a.test/b"]),
        ("www.a.test", ["https://www.a.test"]),
        ("git@a.test:me/shop.git", ["git@a.test:me/shop.git"]),
    ],
)
def test_paths_and_links_are_found_however_they_are_written(typed, expected):
    assert locations_in(typed) == expected


def test_home_and_file_addresses_are_resolved(folder):
    typed = f"~/a.md {(folder / 'my notes.txt').as_uri()}"
    assert locations_in(typed) == [str(folder / "a.md"), str(folder / "my notes.txt")]


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "no",
        "No.",
        "nope",
        "n/a",
        "...",
        "no .",
        "I want a booking app for dogs and/or cats using Node.js",
        "It needs good docs, 24/7, for ~50 users, e.g. cats / dogs in React/Next.js or ASP.NET.",
        "Open 9.30/10.30 w/ staff, mail ann@shop.com",
        "特にありません。",
        "x" * 5_000,
    ],
    ids=lambda typed: typed[:20],
)
def test_prose_names_no_location(typed):
    assert locations_in(typed) == []
