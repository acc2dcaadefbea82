import pytest

from withme_tui.core.references.gather import gather

LEFT_OUT = "notes.txt seems to hold a secret. That line was left out."


@pytest.mark.parametrize(
    "line",
    [
        "The admin password is hunter2.",
        "Password: swordfish",
        "wifi password Tr0ub4dor",
        "The password for the staging site is letmein99 for now.",
        "Set STRIPE_KEY=abcdefgh",
        "export DB_PASSWORD='open sesame'",
        "Connect to postgres://app:swordfish@db/shop",
        "Use " + "sk-" + "a1B2" * 6,
        "Use " + "AKIA" + "ABCD" * 4,
        "Use " + "aB3xY9" * 5,
        "パスワードはhunter2です。",
        "Password:\n- hunter2",
    ],
)
def test_a_secret_in_an_ordinary_file_is_left_out_and_reported(read, line):
    assert read("notes.txt", f"Staff book rooms.\n\n{line}\n") == ["Staff book rooms.", LEFT_OUT]


@pytest.mark.parametrize(
    "line",
    [
        "Password: at least 12 characters",
        "Password: required",
        "A password is hashed with bcrypt.",
        "The token is OAuth2.",
        "The reset token is valid for 24 hours.",
        "Each API key is revocable.",
        "A day pass is £5.",
        "Day pass: unlimited",
        "Secret Santa 2025 draws names.",
    ],
)
def test_a_requirement_about_secrets_is_kept(read, line):
    assert read("notes.txt", line) == [line]


def test_a_pasted_private_key_is_left_out(read):
    key = "-----BEGIN PRIVATE KEY-----\nabc def\n-----END PRIVATE KEY-----"
    assert read("notes.txt", f"{key}\nStaff book rooms.") == ["Staff book rooms."]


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
