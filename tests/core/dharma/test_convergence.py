import pytest

from withme_tui.core.dharma.convergence import progress, reason_to_stop
from withme_tui.core.settings import DharmaSettings


@pytest.mark.parametrize(
    ("means", "trajectory", "patience"),
    [
        ([0.5], None, 0),
        ([0.5, 0.53], "improving", 0),
        ([0.5, 0.52], "plateau", 1),
        ([0.5, 0.48], "plateau", 1),
        ([0.5, 0.47], "declining", 1),
        ([0.5, 0.2, 0.5], "improving", 2),
        ([0.5, 0.2, 0.6], "improving", 0),
    ],
)
def test_trajectory_follows_the_last_step_and_patience_the_best(means, trajectory, patience):
    result = progress(means, 0.02)
    assert (result.trajectory, result.patience) == (trajectory, patience)


@pytest.mark.parametrize(
    ("means", "decision", "overrides", "reason"),
    [
        ([0.6], None, False, None),
        ([0.9], None, False, "target"),
        ([0.6] * 3, None, False, "patience"),
        ([0.6] * 3, "continue", False, None),
        ([0.6] * 3, "continue", True, "patience"),
        ([0.6] * 10, "continue", False, "max_steps"),
        ([0.2], "finalAnswer", False, "model"),
        ([0.2], "finalAnswer", True, None),
        ([0.5], "finalAnswer", True, "model"),
        ([n / 25 for n in range(10)], "finalAnswer", True, "max_steps"),
    ],
)
def test_the_model_decides_unless_overruled(means, decision, overrides, reason):
    assert reason_to_stop(means, decision, DharmaSettings(overrides=overrides)) == reason
