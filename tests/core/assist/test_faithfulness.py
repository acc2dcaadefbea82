import pytest

from withme_tui.core.assist.faithfulness import is_faithful_gloss, is_faithful_rewording, is_foreign


@pytest.mark.parametrize(
    ("said", "rewording"),
    [
        ("pages should load in under 2 seconds really", "Pages must load in under two seconds."),
        ("guests can't ever see the invoices ok", "Guests must not see invoices."),
        ("keep the logs for like 90 days", "Logs are kept for like 90 days."),
        ("uploads are at most 5 MB or so we said", "Uploads are no more than 5 MB."),
    ],
)
def test_a_rewording_that_keeps_the_meaning_passes(said, rewording):
    assert is_faithful_rewording(said, rewording)


@pytest.mark.parametrize(
    ("said", "rewording"),
    [
        ("keep logs for 90 days", "Logs must be kept for 60 days."),
        ("keep logs for 90 days", "Logs must be kept for 90 weeks."),
        ("keep logs for 90 days", "Logs must be kept."),
        ("keep logs for a while", "Logs must be kept for 30 days."),
        ("uploads are at most 5 MB", "Uploads are at least 5 MB."),
        ("it costs $5 per seat", "Each seat costs €5."),
        ("5 admins and 50 guests use it", "50 admins and 5 guests use it."),
        ("it runs on Python 3.11", "It must run on Python 3.12."),
        ("rooms hold 5 to 10 people", "Rooms must hold 2 to 10 people."),
        ("guests can't see invoices", "Guests can see invoices."),
        ("guests see invoices", "Guests never see invoices."),
        ("guests can read but can't edit posts", "Guests cannot read but can edit posts."),
        ("only admins delete posts", "Admins delete posts."),
        ("guests see invoices", "The moon is made of cheese."),
        ("guests see invoices", "Guests see invoices. They also pay them."),
        ("guests see invoices", "Guests see invoices."),
        ("guests see invoices", ""),
    ],
)
def test_a_rewording_that_changes_a_number_a_negation_or_the_subject_is_dropped(said, rewording):
    assert not is_faithful_rewording(said, rewording)


@pytest.mark.parametrize(
    ("said", "gloss", "is_kept"),
    [
        ("ログは90日間保存します。", "Logs are kept for 90 days.", True),
        ("ログは90日間保存します。", "Logs are kept for 90 hours.", False),
        ("ログインは必要ありません。", "No login is needed.", True),
        ("ログインは必要ありません。", "A login is needed.", False),
        ("確認しなければなりません。", "It must be checked.", True),
        ("确认后不能取消", "It cannot be cancelled once confirmed.", True),
        ("确认后不能取消", "It can be cancelled once confirmed.", False),
        ("Hay 1.000 clientes en la tienda", "There are 1,000 customers in the shop.", True),
        ("Hay dos salas en la clínica", "There are three rooms in the clinic.", False),
        ("Die Gäste sehen keine Rechnungen", "Guests see invoices.", False),
        ("予約を取る", "予約を取ります", False),
        ("予約を取る", "Take a booking " + "and also much more " * 5, False),
    ],
)
def test_a_gloss_keeps_numbers_and_negations(said, gloss, is_kept):
    assert is_faithful_gloss(said, gloss) == is_kept


@pytest.mark.parametrize(
    "text", ["Postgres, Redis, Kafka, Docker", "A menu for the café in Los Angeles", "500", ""]
)
def test_terse_english_is_not_taken_for_another_language(text):
    assert not is_foreign(text)
