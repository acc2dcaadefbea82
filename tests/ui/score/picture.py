"""The README's picture of the paste screen, from answers that the real scorer reads."""

from tests.samples import rows
from tests.ui.score.scoring import pasting
from withme_tui.core.language.sentences import sentences

_SIZE = (140, 43)


async def photograph_score(save):
    """Score a weak answer and ever fuller revisions, then call `save(person, "score")`."""
    case = rows("answers.jsonl")[0]
    said = sentences(case["strong"])
    revisions = [" ".join(said[:count]) for count in (2, 3, 5, 6)]
    final = "\n\n".join(" ".join(part) for part in (said[:2], said[2:4], said[4:6], said[6:]))
    async with pasting(_SIZE) as person:
        for answer in (case["weak"], *revisions, final):
            await person.score(answer)
        save(person, "score")
