"""Fit the weights of the second opinion on conflicts: python -m tests.fit_conflict_weights.

It prints the body of withme_tui/core/conflicts/data/weights.toml.
"""

from collections import defaultdict
from math import exp

from tests.samples import rows
from withme_tui.core.conflicts.signs import signs
from withme_tui.core.conflicts.sketches import sketch

SHRINKAGE = 1.0
ROUNDS = 150
# A ledger holds far more unrelated pairs than the cases do.
UNRELATED_WEIGHT = 3
# Kept out of the fit, for choosing the threshold.
HELD_BATCHES = (11, 19)


def examples():
    labelled = rows("conflicts.jsonl") + rows("conflicts_spoken.jsonl")
    pairs = [
        (r["a"], r["b"], r["conflict"], 1) for r in labelled if r.get("batch") not in HELD_BATCHES
    ]
    pairs += [(r["a"], r["b"], False, UNRELATED_WEIGHT) for r in rows("conflicts_unrelated.jsonl")]
    for a, b, conflict, weight in pairs:
        if sketch(a) and sketch(b) and (found := signs(sketch(a), sketch(b))):
            yield {"start": 1.0, **found}, conflict, weight


def fit(data):
    """Logistic regression with an L2 penalty, by Newton steps on one weight at a time."""
    columns = defaultdict(list)
    for index, (found, _, _) in enumerate(data):
        for name, value in found.items():
            columns[name].append((index, value))
    weights, scores = dict.fromkeys(sorted(columns), 0.0), [0.0] * len(data)
    for name in [*weights] * ROUNDS:
        slope, curve = SHRINKAGE * weights[name], SHRINKAGE
        for index, value in columns[name]:
            _, conflict, weight = data[index]
            chance = 1 / (1 + exp(-scores[index]))
            slope += weight * value * (chance - conflict)
            curve += weight * value**2 * chance * (1 - chance)
        weights[name] -= slope / curve
        for index, value in columns[name]:
            scores[index] -= value * slope / curve
    return weights


if __name__ == "__main__":
    for name, weight in fit(list(examples())).items():
        print(f"{name} = {weight:.2f}")
