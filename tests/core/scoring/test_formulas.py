import pytest

from tests.samples import rows
from withme_tui.core.language.words import count_words
from withme_tui.core.model.scores import Evidence
from withme_tui.core.scoring.reward import reward, target_dimension
from withme_tui.core.scoring.uncertainty import sounds_vague, uncertainty


@pytest.mark.parametrize("case", rows("reward.jsonl"))
def test_reward_matches_the_original_plugin(case):
    context, expected = case["context"], case["expected"]
    scored = reward(
        case["question"],
        context["uncertainties"],
        context["question_history"],
        answer_words=count_words(context["answer"]["text"]) if "answer" in context else None,
    )
    assert target_dimension(case["question"]) == expected["dimension"]
    assert scored.components.model_dump() == pytest.approx(expected["components"])
    assert scored.kl_divergence == pytest.approx(expected["kl_divergence"])
    assert scored.total_reward == pytest.approx(expected["total_reward"])


@pytest.mark.parametrize("case", rows("uncertainty.jsonl"))
def test_uncertainty_matches_the_original_plugin(case):
    given = dict(case["input"])
    content = given.pop("content", "")
    evidence = Evidence(**given, words=count_words(content), vague=sounds_vague(content))
    assert uncertainty(evidence) == case["expected"]
