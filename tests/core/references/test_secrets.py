import pytest

from tests.document_samples import pdf, word, workbook
from withme_tui.core.references.gather import gather

LOGINS = [["System", "User", "Password"], ["Accounts", "office", "Fakespring23!"]]
KEY = ["-----BEGIN PRIVATE KEY-----", "Fakespring23 abc", "def", "-----END PRIVATE KEY-----"]
WISH = "Staff can book rooms."


def html_table(rows):
    return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


FILES = {
    "prose.txt": f"{WISH}\n\nThe admin password is Fakespring23, for now.",
    "listed.txt": f"{WISH}\n\nPassword:\n- Fakespring23",
    "key.txt": "\n".join([*KEY, WISH]),
    "table.md": f"{WISH}\n\n|User|Password|\n|-|-|\n|office|Fakespring23!|",
    "heading.md": f"{WISH}\n\n## Login: admin / Fakespring23!\n- Accounts\n## Rooms\n- Ten",
    "table.docx": word(WISH, LOGINS),
    "fields.docx": word(WISH, [["User", "office"], ["Password", "Fakespring23!"]]),
    "key.docx": word(*KEY, WISH),
    "table.html": f"<p>{WISH}{html_table(LOGINS)}",
    "backlog.xlsx": workbook(a=[["Story", "Password"], [WISH, "Fakespring23!"]]),
    "brief.yaml": f"requirements: [{WISH}]\npassword: Fakespring23",
    "brief.pdf": pdf([WISH, "Login: admin / Fakespring23!"]),
    "README.md": f"{WISH} The admin password is Fakespring23.",
}


@pytest.mark.parametrize("name", FILES)
def test_a_secret_is_hidden_and_reported_and_the_rest_is_kept(project, name):
    found = gather([str(project({name: FILES[name]}) / name)], None)
    assert "Fakespring" not in found.model_dump_json()
    assert any(WISH in fact.text for fact in found.facts)
    assert "seems to hold secrets" in found.problems[-1]


def test_a_login_that_was_noted_down_is_no_work(project):
    (fact,) = gather([str(project({"a.md": "Login: admin / Fakespring23!"}))], None).facts
    assert (fact.text, fact.role) == ("Login: admin / [hidden]", "background")


def test_a_requirement_about_secrets_is_kept(read):
    assert read("notes.txt", "Passwords must be hashed.") == ["Passwords must be hashed."]


@pytest.mark.parametrize(
    "name",
    [".env", "prod.env", "id_rsa", "a.pem", "credentials.json", "My Passwords.csv", ".ssh/a"],
)
def test_a_secret_file_is_refused_even_by_name_or_through_a_link(project, name):
    folder = project({name: "Staff book rooms."})
    (folder / "notes.txt").symlink_to(folder / name)
    found = gather([str(folder / name), str(folder / "notes.txt")], None)
    assert found.facts == ()
    assert ["keys or passwords" in problem for problem in found.problems] == [True, True]
    assert gather([str(folder)], None).facts == ()


def test_an_id_in_an_exports_name_is_not_a_secret(read):
    name = f"Pets {'0a1b' * 8}.csv"
    assert read(name, "name,password\nRex,x") == [f"{name} has the columns name and password."]
