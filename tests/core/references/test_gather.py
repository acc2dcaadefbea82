import os

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from withme_tui.core.references import walk
from withme_tui.core.references.gather import gather
from withme_tui.core.references.proposed import MAX_FACTS


def sources(folder):
    return [fact.source for fact in gather([str(folder)], None).facts]


def test_a_project_gives_its_purpose_technology_and_records_once_each(project):
    folder = project(
        {
            "README.md": "# Shop\nShop sells plants to gardeners.",
            "pyproject.toml": '[project]\ndescription = "Shop sells plants to gardeners"',
            "app.py": "",
            "LICENSE.txt": "Anyone may copy this program.",
            "docs/api.md": "This function returns a list.",
            "docs/notes.md": "Prices include tax.",
            "settings.json": '{"indent": 2}',
            "data/april.csv": "id,total\n1,2",
            "data/may.csv": "id,total\n3,4",
            "logo.png": b"\x89PNG\0\0",
            "node_modules/x/a.csv": "other,columns\n1,2",
        }
    )
    steps = []
    found = gather([str(folder)], None, steps.append)
    assert [(fact.text, fact.source, fact.facet) for fact in found.facts] == [
        ("Python", "shop", "existing_code.language"),
        ("Shop sells plants to gardeners.", "shop/README.md", ""),
        ("The project uses Python.", "shop/pyproject.toml", "technology"),
        ("Prices include tax.", "shop/docs/notes.md", ""),
        ("april.csv has the columns id and total.", "shop/data/april.csv", "records"),
    ]
    assert [problem.partition(" lies among code")[0] for problem in found.problems] == [
        "shop/docs/notes.md"
    ]
    assert steps[:2] == ["Searching shop", "Reading shop/README.md"]


def test_ignore_files_apply_as_in_git(project):
    notes = ["a.txt", "b.md", "out/c.md", "sub/d.txt", "sub/e.txt", "sub/f.md", "sub/g.md", "h.md"]
    folder = project(
        {name: f"This is note number {number}." for number, name in enumerate(notes)}
        | {".gitignore": "*.txt\r\nout/\r\n!\r\n", "sub/.gitignore": "!d.txt\n/f.md"}
        | {".git/info/exclude": "h.md"}
    )
    assert sources(folder) == ["shop/b.md", "shop/sub/d.txt", "shop/sub/g.md"]
    assert sources(folder / "sub") == ["sub/d.txt", "sub/g.md"]
    assert sources(folder / "out") == ["out/c.md"]


def test_links_and_pipes_in_a_folder_are_passed_over(project, tmp_path):
    folder = project({"a.md": "Staff book rooms."})
    (tmp_path / "outside.md").write_text("This is private.")
    (folder / "b.md").symlink_to(tmp_path / "outside.md")
    (folder / "up").symlink_to(tmp_path)
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe.md")
    assert sources(folder) == ["shop/a.md"]


def test_each_bad_reference_is_one_line_and_the_rest_are_still_read(project):
    files = {"a.pdf": b"%PDF-1.7", "b.json": "{\n,", "c.md": "", "d.log": "12:01 [a] x=1"}
    folder = project(files | {"good.md": "Staff book rooms."})
    names = [*files, "gone.md", "nul\0.md", "good.md"]
    found = gather([*(str(folder / name) for name in names), "https://me:pw@a.test/b"], None)
    assert [fact.text for fact in found.facts] == ["Staff book rooms."]
    causes = [
        "a.pdf is damaged",
        "b.json is not valid JSON",
        "c.md is empty",
        "d.log is not a kind of file",
        "gone.md does not exist",
        "nul.md cannot be read",
        "https://a.test/b cannot be downloaded",
    ]
    assert [c for c, problem in zip(causes, found.problems, strict=True) if c not in problem] == []


def test_passing_a_limit_is_reported(project, monkeypatch):
    notes = "\n".join(f"- Rule number {number}" for number in range(MAX_FACTS + 1))
    folder = project({"a.md": notes, "b.md": "Never reached."})
    monkeypatch.setattr(walk, "MAX_ENTRIES", 1)
    found = gather([str(folder)], None)
    assert len(found.facts) == MAX_FACTS
    assert "too large to search in full" in found.problems[0]
    assert "Only 500 of 501 facts" in found.problems[1]


PIECES = [*'\n\n ,;:"#-*|`<>[]{}()•\t\x1b', "Not", "a b c d", "<li>", "1", "CREATE TABLE a", "名前"]


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_content_trips_a_reader(read, text):
    for name in (
        "a.txt",
        "a.md",
        "a.yaml",
        "a.xml",
        "a.vtt",
        "README.md",
        "a.html",
        "a.csv",
        "a.sql",
        "a.jsonl",
        "package.json",
    ):
        for line in read(name, text):
            assert line.replace("\n", "").replace("\t", "").isprintable()
            assert "could not be understood" not in line
