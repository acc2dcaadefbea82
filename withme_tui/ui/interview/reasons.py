"""Why each number is what it is, a page for each topic."""

from collections.abc import Iterable, Iterator

from textual.content import Content

from withme_tui.core.dharma.qualities import MEANINGS, NAMES
from withme_tui.core.interview.phases import PHASE_NAMES
from withme_tui.core.language.inflect import counted, listed
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FacetStatus
from withme_tui.core.model.scores import Evidence
from withme_tui.core.scoring.dag import PREREQUISITE_MET, blockers, node_state
from withme_tui.core.scoring.uncertainty import RESOLVED, information_gain, terms
from withme_tui.core.settings import DharmaSettings
from withme_tui.ui.drawing.text import fitted, muted, option
from withme_tui.ui.interview import panels
from withme_tui.ui.widgets.reader import BLANK, Paragraph, heading

TOPICS = ("overview", *DIMENSIONS, "dharma", "curiosity", "progress")

_GAUGE_WIDTH = 44
_FACETS: dict[FacetStatus, tuple[str, str, str]] = {
    "open": ("○", "$primary", "open"),
    "unknown": ("?", "$warning", "not known yet"),
    "settled": ("✓", "$success", "settled"),
    "not_applicable": ("–", "$muted", "does not apply"),
    "left_to_builder": ("≈", "$muted", "left to the builder"),
}


def page(state: Interview, settings: DharmaSettings, topic: str) -> list[Paragraph]:
    for dimension in DIMENSIONS:
        if topic == dimension:
            return [*_uncertainty(state, dimension), BLANK, *_coverage(state, dimension)]
    pages = {
        "overview": _overview(state, settings),
        "dharma": _dharma(state, settings),
        "curiosity": _curiosity(state),
        "progress": _progress(state),
    }
    return list(pages[topic])


def _lines(lines: Iterable[Content]) -> Iterator[Paragraph]:
    return map(Paragraph, lines)


def _note(text: str) -> Paragraph:
    return Paragraph(muted(text))


def _overview(state: Interview, settings: DharmaSettings) -> Iterator[Paragraph]:
    yield heading("Dependencies")
    yield from _lines(panels.dependencies(state))
    yield from (BLANK, heading("Dharma"))
    yield from _lines(panels.dharma(state, settings, _GAUGE_WIDTH, 3))
    yield from (BLANK, heading("Curiosity"))
    yield from _lines(panels.curiosity(state, _GAUGE_WIDTH))


def _uncertainty(state: Interview, dimension: Dimension) -> Iterator[Paragraph]:
    yield heading(f"Uncertainty {state.uncertainties[dimension]:.2f}")
    for name, value in terms(state.evidence.get(dimension) or Evidence()):
        yield Paragraph(Content(name), Content(f"{value:>+7.2f}  "))
    waiting_for = [d.capitalize() for d in blockers(dimension, state.uncertainties, state.assumed)]
    standing = node_state(dimension, state.uncertainties, state.assumed)
    yield _note(f"The sum is kept within 0 and 1. At {RESOLVED:.2f} or under it is resolved.")
    if standing == "resolved" and dimension not in state.clear:
        yield _note("It is ticked as clear once its essential facets are covered too.")
    elif standing == "blocked":
        yield _note(f"It waits for {listed(waiting_for)} to reach {PREREQUISITE_MET:.2f}.")
    elif standing == "assumed":
        yield _note("Questions stopped adding to it, so it is assumed and holds nothing back.")


def _coverage(state: Interview, dimension: Dimension) -> Iterator[Paragraph]:
    covered, total = state.coverage(dimension)
    yield heading(f"Covered {covered} of {total}")
    facets = [facet for facet in state.facets if facet.dimension == dimension]
    for facet in sorted(facets, key=lambda f: (list(_FACETS).index(f.status), -f.importance)):
        mark, colour, status = _FACETS[facet.status]
        if facet.status == "open":
            status += f", importance {facet.importance}"
        line = Content.assemble(fitted(Content(facet.label), 32), " ", muted(status))
        yield Paragraph(line, Content.styled(f"  {mark} ", colour))


def _dharma(state: Interview, settings: DharmaSettings) -> Iterator[Paragraph]:
    yield heading("Dharma: how considered the picture is so far")
    yield from _lines(panels.dharma(state, settings, _GAUGE_WIDTH, 3))
    yield BLANK
    for key, bar in zip(NAMES, panels.dharma_bars(state, _GAUGE_WIDTH), strict=True):
        yield Paragraph(bar)
        shown_by = [statement.id for statement in state.live if key in statement.dharma]
        evidence = f" (shown by {', '.join(shown_by)})" if shown_by else ""
        yield Paragraph(Content(MEANINGS[key] + evidence), Content("  "))
    yield BLANK
    yield _note(
        f"The line is the mean of the four after each turn, from 0 to 1, with the target of "
        f"{settings.target:.2f} dotted. Each rises with statements that show it and with the "
        f"points covered that bear on it. Patience counts turns since the best rose by more than "
        f"{settings.epsilon}. The scores describe how things were said, not whether they are "
        "true, and they never end an interview."
    )


def _curiosity(state: Interview) -> Iterator[Paragraph]:
    yield heading("Curiosity: how readily withme asks why")
    yield from _lines(panels.curiosity(state, _GAUGE_WIDTH))
    yield BLANK
    yield _note(
        "Strong feeling, a decision, a change of subject or a new topic may prompt a “why” "
        "question, and now and then it is a spot check. The level falls as withme learns what "
        "matters to you, and when such questions go unanswered. To stop them, set "
        "curiosity = false in config.toml."
    )
    yield BLANK
    yield heading(f"Learned from {counted(state.curiosity.inquiries, '“why” question')}")
    for trait in state.traits:
        yield Paragraph(Content(trait.quotation), muted(f"  {trait.kind:<12}"))
    if not state.traits:
        yield _note("Nothing yet.")


def _progress(state: Interview) -> Iterator[Paragraph]:
    yield heading(f"{state.questions_asked} of at most {state.budget} questions asked")
    yield _note(
        f"The depth is {state.depth}. The opening, conflicts and the final check are not counted, "
        "and the interview ends sooner when nothing essential is open."
    )
    yield BLANK
    for phase, name in PHASE_NAMES.items():
        yield Paragraph(option(f"{phase:<5}{name}", phase == state.phase))
    yield BLANK
    yield heading("Each question's reward once answered, and the gain it brought")
    yield _note("Gain is the fall in the mean of the five uncertainties.")
    for turn in state.turns:
        if turn.question and turn.reward:
            gain = information_gain(turn.before, turn.after)
            figures = Content(f"  {turn.reward.total_reward:.2f} {gain:>+6.2f}  ")
            yield Paragraph(muted(turn.question.text), figures)
