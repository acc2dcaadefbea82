from itertools import pairwise

from tests.dharma_samples import ANSWERS
from withme_tui.core.dharma import certainty as scale
from withme_tui.core.dharma.scorer import score
from withme_tui.core.language.sentence import read


def certainty(sentences):
    return scale.certainty(map(read, sentences))


def test_hedges_fall_in_their_everyday_order():
    sentences = [
        "Without a doubt, it was Oslo.",
        "It was Oslo.",
        "I'm fairly confident it was Oslo.",
        "It was probably Oslo.",
        "It might have been Oslo.",
        "I'm not sure, but maybe Oslo.",
        "A wild guess: Oslo.",
        "I don't know which city it was.",
    ]
    levels = [certainty([sentence]) for sentence in sentences]
    assert all(higher > lower for higher, lower in pairwise(levels))


def test_a_denied_booster_is_a_hedge():
    assert (
        certainty(["I'm not sure it was Oslo."]) < 0.3 < 0.9 < certainty(["I'm sure it was Oslo."])
    )


def test_a_month_or_a_title_is_no_hedge():
    plain = certainty(["It opened in June."])
    assert certainty(["It opened in May."]) == plain
    assert certainty(['She sang "Maybe Tomorrow" there.']) == plain


def test_one_hedge_does_not_speak_for_a_long_answer():
    assert certainty(["It is Oslo."] * 20 + ["I have no idea why."]) > 0.7


def test_dogmatic_answers_sound_surer_than_careful_ones():
    surer = [score(c["weak"]).certainty > score(c["strong"]).certainty for c in ANSWERS]
    assert sum(surer) >= 9
