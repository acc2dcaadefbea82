import pytest

from withme_tui.core.assist.glosses import is_faithful_gloss, is_foreign
from withme_tui.core.language.sentence import read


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
    assert is_faithful_gloss(read(said), read(gloss)) == is_kept


@pytest.mark.parametrize(
    "text", ["Postgres, Redis, Kafka, Docker", "A menu for the café in Los Angeles", "500", ""]
)
def test_terse_english_is_not_taken_for_another_language(text):
    assert not is_foreign(read(text))
