import pytest

from withme_tui.core.conflicts.english import english_tokens
from withme_tui.core.conflicts.vocabulary import vocabulary


def meaning(phrase):
    (token,) = english_tokens(phrase)
    return token.name


def test_no_phrase_is_listed_under_two_meanings():
    assert vocabulary().clashes == []


def test_the_relations_name_meanings_by_their_first_phrase():
    known = vocabulary()
    names = {*known.broader, *known.measured_as, *known.measured_as.values()}
    names = names.union(*known.broader.values())
    assert [name for name in sorted(names) if meaning(name) != name] == []


@pytest.mark.parametrize(
    ("one", "other"),
    [("replies", "respond"), ("signed-off", "approval"), ("PDFs", "pdf"), ("pupils", "student")],
)
def test_inflections_and_synonyms_share_a_meaning(one, other):
    assert meaning(one) == meaning(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Windows", "window"), ("reviewer", "review"), ("accountant", "account"), ("C++", "C#")],
)
def test_words_with_one_stem_and_two_meanings_stay_apart(one, other):
    assert meaning(one) != meaning(other)
