"""Write the table that guesses topics, and say how well it does: python -m tests.fit_signs."""

from collections import Counter, defaultdict

from tests.player import built_in_packs
from tests.samples import labelled
from withme_tui.core.interview.ask.waking import NO_TOPIC_OF_THEIR_OWN, woken
from withme_tui.core.packs.library import FEATURES
from withme_tui.core.packs.topic_guesses import TABLE, signs

HEADING = "# Written by `python -m tests.fit_signs` from model-written, model-labelled ideas.\n"
# One more idea, about nothing, is counted for each sign, so that a single sighting is not proof.
DOUBT, PAIR_DOUBT = 1, 1.5
LEAST_PERCENT = 5
NEVER_LABELLED = {*NO_TOPIC_OF_THEIR_OWN, FEATURES} - {"website"}


def table():
    sightings = [(packs, sign) for packs, idea in labelled("ideas.tsv") for sign in signs(idea)]
    for packs, terms in labelled("topic_words.tsv"):
        sightings += [(packs, found[-1]) for found in map(signs, terms.split(",")) if found]
    seen, seen_with = Counter(), defaultdict(Counter)
    for packs, sign in sightings:
        seen[sign] += 1
        seen_with[sign].update(packs)
    lines = []
    for sign, counts in seen_with.items():
        total = seen[sign] + (PAIR_DOUBT if " " in sign else DOUBT)
        percents = {pack: round(100 * count / total) for pack, count in sorted(counts.items())}
        if shares := [f"{pack}:{n}" for pack, n in percents.items() if n >= LEAST_PERCENT]:
            lines.append(f"{sign}\t{' '.join(shares)}\n")
    return HEADING + "".join(sorted(lines, key=str.encode))


def report():
    ideas = labelled("ideas_unfitted.tsv")
    for name, facet in (("Cues alone", "functions"), ("With guesses", "idea")):
        results = [
            ({t.pack for t in woken((), [(idea, facet)], built_in_packs())} - NEVER_LABELLED, packs)
            for packs, idea in ideas
        ]
        served = sum(bool(awake & packs) for awake, packs in results) / len(results)
        right = sum(len(awake & packs) for awake, packs in results)
        right /= sum(len(awake) for awake, _ in results)
        print(f"{name}: {served:.0%} of ideas wake a fitting pack; {right:.0%} of those woken fit")


if __name__ == "__main__":
    TABLE.write_text(table(), "utf-8", newline="\n")
    report()
