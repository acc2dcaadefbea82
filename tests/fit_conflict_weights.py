"""Fit the weights of the second opinion on conflicts.

`python -m tests.fit_conflict_weights` rewrites withme_tui/core/conflicts/data/weights.toml.
With `--check` it writes nothing, and judges each batch by weights fitted without it.
"""

import sys
from collections import Counter, defaultdict
from itertools import combinations
from math import exp
from pathlib import Path
from typing import NamedTuple

from tests.samples import rows
from withme_tui.core.conflicts import second_opinion
from withme_tui.core.conflicts.detect import rule_fires
from withme_tui.core.conflicts.gists import readings
from withme_tui.core.conflicts.second_opinion import ANY_KIND, WORTH_ASKING, is_unlikely, odds
from withme_tui.core.conflicts.signs import signs
from withme_tui.core.conflicts.sketches import sketch

SHRINKAGE = 0.3
# A sign of the pair means much the same whatever the tension, so a kind may depart only a little.
DEPARTURE_SHRINKAGE = 4 * SHRINKAGE
ROUNDS = 120
FOLDS = 5
# A ledger holds far more unrelated pairs than the cases do.
UNRELATED_WEIGHT = 1.5
# Every other sign of a pair is a difference, and may only count against a conflict. Left free,
# those weights learn how the cases happen to be worded.
MAY_COUNT_FOR = {"shared_things", "shared_verb", "share_of_words", "own_words", "swap"}
HEADING = """\
# What each sign adds to the log-odds of a conflict. The signs of a pair count under [any], and
# again under the kind of tension. Written by `python -m tests.fit_conflict_weights`.
"""


class Pair(NamedTuple):
    a: str
    b: str
    conflict: bool
    batch: int | str
    fold: int
    weight: float = 1


def pairs():
    for row in rows("conflicts.jsonl") + rows("conflicts_spoken.jsonl"):
        batch = row.get("batch", 0)
        yield Pair(row["a"], row["b"], row["conflict"], batch, batch % FOLDS)
    ledgers = [[row["a"], row["b"]] for row in rows("conflicts_unrelated.jsonl")]
    ledgers += [row["statements"] for row in rows("conflicts_ledgers.jsonl")]
    ledgers += [[row["idea"], *row["hidden"]] for row in rows("projects.jsonl")]
    for number, ledger in enumerate(ledgers):
        for a, b in combinations(ledger, 2):
            yield Pair(a, b, False, "ledgers", number % FOLDS, UNRELATED_WEIGHT)


def examples(labelled):
    """One for each tension. A conflict needs only one of its tensions, so they share its weight."""
    for pair in labelled:
        first, second = sketch(pair.a), sketch(pair.b)
        found = signs(first, second) if first and second else []
        for kind, own, of_the_pair in found:
            values = {(kind, name): value for name, value in (own | of_the_pair).items()}
            values |= {(ANY_KIND, name): value for name, value in of_the_pair.items()}
            yield values, pair.conflict, pair.weight / (len(found) if pair.conflict else 1)


def fit(labelled, start=None, rounds=ROUNDS):
    """Logistic regression with an L2 penalty, by Newton steps on one weight at a time."""
    data = list(examples(labelled))
    columns = defaultdict(list)
    for index, (values, conflict, weight) in enumerate(data):
        for key, value in values.items():
            if value:
                columns[key].append((index, value, conflict, weight))
    flat = {(kind, name): (start or {}).get(kind, {}).get(name, 0.0) for kind, name in columns}
    scores = [sum(flat[key] * v for key, v in values.items() if v) for values, _, _ in data]
    shared = {name for kind, name in columns if kind == ANY_KIND} - {"start"}
    against = shared - MAY_COUNT_FOR
    for key in sorted(columns) * rounds:
        curve = DEPARTURE_SHRINKAGE if key[0] != ANY_KIND and key[1] in shared else SHRINKAGE
        slope = curve * flat[key]
        for index, value, conflict, weight in columns[key]:
            chance = 1 / (1 + exp(-scores[index]))
            slope += weight * value * (chance - conflict)
            curve += weight * value * value * chance * (1 - chance)
        step = max(slope / curve, flat[key]) if key[1] in against else slope / curve
        flat[key] -= step
        for index, value, _, _ in columns[key]:
            scores[index] -= value * step
    weights = defaultdict(dict)
    for (kind, name), weight in sorted(flat.items()):
        if round(weight, 2):
            weights[kind][name] = round(weight, 2)
    return dict(weights)


def is_flagged(pair, weights):
    return any(
        not is_unlikely(a, b, weights)
        if rule_fires(a, b)
        else (odds(a, b, weights) or 0) > WORTH_ASKING
        for a, b in readings(pair.a, pair.b)
    )


def cross_validate(labelled):
    seen, flagged = Counter(), Counter()
    for fold in range(FOLDS):
        weights = fit([pair for pair in labelled if pair.fold != fold])
        for pair in labelled:
            if pair.fold == fold:
                seen[pair.batch, pair.conflict] += 1
                flagged[pair.batch, pair.conflict] += is_flagged(pair, weights)
    for batch in dict.fromkeys(pair.batch for pair in labelled):
        found, false = (f"{flagged[batch, c]} of {seen[batch, c]}" for c in (True, False))
        print(f"{batch}: found {found}, flagged {false}")


def write(weights):
    sections = (
        f"\n[{kind}]\n" + "".join(f"{name} = {weight}\n" for name, weight in section.items())
        for kind, section in weights.items()
    )
    path = Path(second_opinion.__file__).parent / "data" / "weights.toml"
    path.write_text(HEADING + "".join(sections), "utf-8")


if __name__ == "__main__":
    if "--check" in sys.argv:
        cross_validate(list(pairs()))
    else:
        write(fit(list(pairs())))
