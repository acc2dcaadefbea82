"""How often an idea that the table was not fitted on wakes a pack that fits it."""

from evaluation.fit_topics import labelled
from withme_tui.core.interview.ask.waking import woken
from withme_tui.core.language.sentence import read
from withme_tui.core.model.statements import IDEA
from withme_tui.core.packs.library import PackLibrary


def main() -> None:
    packs, ideas = PackLibrary(), labelled("ideas_unfitted.tsv")
    # Some packs come with any product, and no idea is labelled with them.
    judged = {name for names, _ in ideas for name in names}
    results = [
        ([t for t in woken((), [(read(idea), IDEA)], packs) if t.pack in judged], fitting)
        for fitting, idea in ideas
    ]
    for name, guesses, only_named in (
        ("Named as the product", False, True),
        ("Cues alone", False, False),
        ("With guesses", True, False),
    ):
        fits = [
            [t.pack in fitting for t in topics if guesses >= t.guessed and t.named >= only_named]
            for topics, fitting in results
        ]
        served, right = sum(map(any, fits)) / len(fits), sum(map(sum, fits)) / sum(map(len, fits))
        print(
            f"{name}: {served:.0%} of {len(fits)} ideas wake a fitting pack; {right:.0%} woken fit"
        )


if __name__ == "__main__":
    main()
