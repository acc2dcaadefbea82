import pytest

from withme_tui.core.dharma.grammar import Grammar


@pytest.mark.parametrize(
    ("pattern", "fits", "does_not_fit"),
    [
        ("cat ~1 dog", "cat and dog", "cat and a dog"),
        ("cat ~3 dog", "cat and a dog", "cat, a dog"),
        ("cat ..3 dog", "cat, a dog", "dog, a cat"),
        ("cat & @pet", "dog, then cat", "one cat"),
        ("cat !nap", "cat food", "cat nap"),
        ("^ cat", "Cats sleep", "A cat"),
        ("cat ?", "A cat?", "A cat."),
        ("can-not", "It can’t", "It can"),
        ("win*", "winning", "window"),
    ],
)
def test_a_pattern_fits_only_its_shape(pattern, fits, does_not_fit):
    grammar = Grammar({"pet": "cat dog"}, [("key", pattern)])
    assert grammar.read(fits).matches
    assert not grammar.read(does_not_fit).matches
