"""The lines of a spec as paragraphs."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from withme_tui.core.app import reviewing
from withme_tui.core.app.reviewing import Group, Row
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Aside
from withme_tui.ui.drawing.text import muted
from withme_tui.ui.widgets.marked_list import Entry
from withme_tui.ui.widgets.reader import BLANK, Paragraph, heading

_STRENGTHS = {"must": "$primary", "should": "$secondary", "could": "$muted"}
_STRENGTH_WIDTH = len("should ")
_NEW = "new"
_NOTHING = Paragraph(muted("Nothing yet. The spec grows as you answer."))


def spec_paragraphs(state: Interview) -> list[Paragraph]:
    """The spec so far, to read."""
    pieces = entries(state, reviewing.so_far(state))
    return [piece.paragraph if isinstance(piece, Entry) else piece for piece in pieces]


def entries(state: Interview, groups: Sequence[Group[Row]]) -> list[Paragraph | Entry[Row]]:
    ids = [line.id for line in state.numbered] + [_NEW] * bool(state.open_proposals)
    id_width = max(map(len, ids), default=2) + 1
    pieces: list[Paragraph | Entry[Row]] = []
    for group in groups:
        is_mixed = group.title == reviewing.DOUBTFUL
        title = Paragraph(Content.styled(group.title, "bold $warning"))
        pieces += [BLANK, title if is_mixed else heading(group.title)]
        for row in group.rows:
            text = Content("\n").join(_words(state, row, is_mixed))
            pieces.append(Entry(row, Paragraph(text, _lead(row, id_width))))
    return pieces[1:] or [_NOTHING]


def _lead(row: Row, id_width: int) -> Content:
    if isinstance(row, Aside) or row.role not in ("requirement", "exclusion"):
        return muted(("•" if isinstance(row, Aside) or row.role != "open" else "?").ljust(id_width))
    # A line that is only proposed has no number yet.
    is_new = any(proposal.id == row.id for proposal in row.proposals)
    number = muted((_NEW if is_new else row.id).ljust(id_width))
    if row.strength is None:
        return number
    return number + Content.styled(row.strength.ljust(_STRENGTH_WIDTH), _STRENGTHS[row.strength])


def _words(state: Interview, row: Row, is_mixed: bool) -> Iterator[Content]:
    credits = reviewing.credits(state, row)
    whose = muted(f"  ({', '.join(credits)})" if credits else "")
    if isinstance(row, Aside):
        yield Content(row.text) + whose
        return
    line = Content(row.text) + whose
    for proposal in row.proposals:
        offer = Content.styled(f"→ {reviewing.proposed(row, proposal)}", "$accent")
        if reviewing.rewords(proposal):
            # The person's own words get a row, to compare with.
            yield line
            line = offer
        else:
            line = Content("  ").join([line, offer])
    yield line
    if is_mixed:
        doubt = (row.doubt, "$warning") if row.doubt else ("✓ checked", "$success")
        yield Content.assemble(muted(f"{reviewing.filed(row)} · "), doubt)
    elif row.doubt:
        yield Content.styled(row.doubt, "$warning")
