import random

import pytest

from tests.core.history.interviews import FIRST, SECOND, Driver
from withme_tui.core.history.search import search
from withme_tui.core.model.statements import Statement


@pytest.fixture
def history(store):
    garden = Driver(store).answer("Volunteers at the café")
    garden.answer("We talked it over for a long while last year. Watering is booked by e-mail.")
    Driver(store, SECOND).answer("配信中にパスワードを隠すOBSプラグイン", asked="Any volunteers?")
    return store


def found(store, query):
    return [hit.interview.session_id for hit in search(store, query)]


@pytest.mark.parametrize("query", ["bookings", "CAFE", "wat", "e-mail", "café watering", '"café'])
def test_words_match_in_any_form_and_any_turn(history, query):
    assert found(history, query) == [FIRST]


@pytest.mark.parametrize("query", ["配信", "隠", "ワード", "ﾊﾟｽﾜｰﾄﾞ", "obs", "隠すOBS", "配信 隠す"])
def test_japanese_matches_any_stretch_of_text(history, query):
    assert found(history, query) == [SECOND]


@pytest.mark.parametrize("query", ["", "*", "信配", "café 配信", "café OR zebra", "answer:café"])
def test_every_word_must_match_and_none_is_an_operator(history, query):
    assert found(history, query) == []


def test_a_match_in_an_answer_comes_before_one_in_a_question(history):
    assert found(history, "volunteer") == [FIRST, SECOND]


def test_a_hit_shows_the_turn_and_the_words_round_the_match(history):
    (hit,) = search(history, "bookings")
    assert hit.turn == 2
    assert hit.excerpt.startswith("…")
    assert hit.excerpt.endswith("Watering is booked by e-mail.")


def test_a_reworded_statement_is_found(store):
    reworded = Statement(id="S1", text="Gardeners", dimension="purpose", facet="users", turn=1)
    Driver(store).answer("Volunteers").change(statements=(reworded,))
    assert [hit.excerpt for hit in search(store, "gardener")] == ["Gardeners"]


def test_no_query_fails(history):
    pieces = [*"a\"'*^:(){}+-, \0\udc80予%_\\", "NEAR", " OR ", " NOT ", "a b c " * 200]
    chance = random.Random(1)
    for _ in range(200):
        assert set(found(history, "".join(chance.choices(pieces, k=6)))) <= {FIRST, SECOND}
