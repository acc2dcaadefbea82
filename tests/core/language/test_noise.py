import random
import string

import pytest

from tests.samples import rows
from withme_tui.core.language.noise import counted_words, is_noise
from withme_tui.core.language.replies import asks_for_explanation, non_answer

OTHER_LANGUAGES = [
    "Quiero una aplicación para reservar citas con el dentista",
    "Die Rechnungen müssen zehn Jahre aufbewahrt werden",
    "Schnittstelle zwischen Buchhaltung und Lager",
    "Les clients doivent pouvoir annuler leur commande",
    "Wszystkie zamowienia musza byc zapisane w bazie",
    "Asiakkaat varaavat ajan puhelimella joka aamu",
    "Pelanggan bisa memesan meja lewat telepon",
    "Uživatel smí zrušit objednávku",
    "Клиенты должны видеть свои заказы",
    "고객이 예약을 취소할 수 있어야 합니다",
    "ग्राहक अपना ऑर्डर रद्द कर सकते हैं",
    "يجب أن يتمكن العملاء من إلغاء الطلب",
    "顾客可以在网上取消订单",
    "ลูกค้าสามารถยกเลิกคำสั่งซื้อได้",
]
TERSE = ["CSV", "html, css, js", "postgres", "S3", "50", "me", "nginx", "iOS 17", "GDPR", "k8s"]
TERSE += ["export csv nightly backups retry twice", "lengths", "PostgreSQL", "[/bold]", "rhythm"]


@pytest.mark.parametrize("text", OTHER_LANGUAGES)
def test_other_languages_are_kept_and_counted(text):
    assert not is_noise(text)
    assert counted_words(text) >= 4


@pytest.mark.parametrize("text", TERSE)
def test_terse_answers_are_not_noise(text):
    assert not is_noise(text)


def test_no_real_requirement_is_taken_for_noise_or_a_non_answer():
    said = [line for row in rows("projects.jsonl") for line in (row["idea"], *row["hidden"])]
    said += [row[side] for row in rows("conflicts.jsonl") for side in "ab"]
    assert [s for s in said if is_noise(s) or non_answer(s) or asks_for_explanation(s)] == []


@pytest.mark.parametrize(
    "text",
    [
        "blah",
        "Blah blah blah.",
        "asdfghjkl",
        "sdkfj wlekrj xcvmn",
        "aaaaaaaa",
        "???",
        "lorem ipsum dolor sit amet consectetur",
        "test test test",
        "ああああああ",
        "banana banana banana banana",
    ],
)
def test_filler_and_mashing_are_noise(text):
    assert is_noise(text)


@pytest.mark.parametrize(
    "text",
    [
        "48213 99120 10442 77310 56001 23987 81265 30914",
        "9f3ac01b 77e1d2aa deadbeef 5b8f91e3 a41d6c70 e902bb15",
        "Um, well, you know, like, basically, stuff and things and so on, whatever, yeah, okay.",
        "Dolore enim sed magna labore ut veniam quis tempor nisi.",
        "かきあてのすせたちなにけこおいうえしそつとぬねかくさたなのあきすてにおけしちとかさたなのくせついうねこ",
        "table purple quickly river seven banana cloud under jump window happy stone " * 2,
    ],
)
def test_runs_with_no_sense_in_them_earn_no_words(text):
    assert is_noise(text) or counted_words(text) == 0


def test_random_letters_earn_no_words():
    chance = random.Random(3)
    for _ in range(300):
        lengths = [chance.randint(3, 9) for _ in range(chance.randint(6, 30))]
        text = " ".join("".join(chance.choices(string.ascii_lowercase, k=n)) for n in lengths)
        assert is_noise(text) or counted_words(text) < 5, text
