import pytest

from withme_tui.core.conflicts.english import english_tokens
from withme_tui.core.conflicts.vocabulary import Vocabulary, vocabulary
from withme_tui.core.language.words import stem


def meaning(phrase):
    (token,) = english_tokens(phrase)
    return token.name


def test_no_phrase_is_listed_under_two_meanings():
    assert vocabulary().clashes == []


def test_reading_the_tables_leaves_their_words_out_of_the_stem_cache():
    stem.cache_clear()
    Vocabulary()
    assert stem.cache_info().currsize < 200


def test_meanings_measured_alike_go_by_their_first_phrase():
    known = vocabulary()
    names = {*known.measured_as, *known.measured_as.values()}
    assert [name for name in sorted(names) if meaning(name) != name] == []


def test_no_near_synonym_or_kind_is_a_grammar_word():
    known = vocabulary()
    marks = {token.mark for token in english_tokens("the only can not and if must is to in")}
    assert marks.isdisjoint({*known.alike, *known.broader}.union(*known.broader.values()))


def test_a_word_with_two_senses_does_not_join_them():
    alike = vocabulary().alike
    assert {meaning("van"), meaning("taxi")} <= {*alike[meaning("vehicle")]}
    assert meaning("taxi") not in alike[meaning("van")]


@pytest.mark.parametrize(
    ("one", "other"),
    [("replies", "respond"), ("signed-off", "approval"), ("PDFs", "pdf"), ("pupils", "student")],
)
def test_inflections_and_synonyms_share_a_meaning(one, other):
    assert meaning(one) == meaning(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Windows", "window"),
        ("reviewer", "review"),
        ("accountant", "account"),
        ("C++", "C#"),
        ("several", "severe"),
        ("dependencies", "depend"),
        ("excellent", "Excel"),
    ],
)
def test_words_with_one_stem_and_two_meanings_stay_apart(one, other):
    assert meaning(one) != meaning(other)
