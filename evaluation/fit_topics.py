"""Write the table that guesses an idea's topics: python -m evaluation.fit_topics."""

from collections import Counter, defaultdict
from pathlib import Path

from withme_tui.core.language.sentence import read
from withme_tui.core.packs.topic_guesses import TABLE, terms

DATA = Path(__file__).with_name("data")
_HEADING = (
    "# Written by `python -m evaluation.fit_topics` from model-written, model-labelled ideas.\n"
)
# One more idea, about nothing, is counted for each term, so that a single sighting is not proof.
_DOUBT, _PAIR_DOUBT = 1, 1.5
_LEAST_PERCENT = 5


def labelled(name: str) -> list[tuple[set[str], str]]:
    """Lines of comma-separated pack names, a tab and a text."""
    lines = (line.split("\t") for line in (DATA / name).read_text("utf-8").splitlines())
    return [(set(packs.split(",")) - {""}, text) for packs, text in lines]


def table() -> str:
    sightings = [(packs, t) for packs, idea in labelled("ideas.tsv") for t in terms(read(idea))]
    for packs, words in labelled("topic_words.tsv"):
        found = (terms(read(word)) for word in words.split(","))
        sightings += [(packs, each[-1]) for each in found if each]
    seen: Counter[str] = Counter()
    seen_with: dict[str, Counter[str]] = defaultdict(Counter)
    for packs, term in sightings:
        seen[term] += 1
        seen_with[term].update(packs)
    lines = []
    for term, counts in seen_with.items():
        total = seen[term] + (_PAIR_DOUBT if " " in term else _DOUBT)
        percents = {pack: round(100 * count / total) for pack, count in sorted(counts.items())}
        if shares := [f"{pack}:{n}" for pack, n in percents.items() if n >= _LEAST_PERCENT]:
            lines.append(f"{term}\t{' '.join(shares)}\n")
    return _HEADING + "".join(sorted(lines, key=str.encode))


def main() -> None:
    TABLE.write_text(table(), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
