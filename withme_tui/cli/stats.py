"""`withme stats`: past interviews on screen, as a text report or as JSON."""

import sys
from collections.abc import Iterator

import click

from withme_tui.cli.opening import opened_workspace
from withme_tui.core.app.projects import Project, projects
from withme_tui.core.history.stats import Stats, stats
from withme_tui.core.language.clean import clean, shorten
from withme_tui.core.language.inflect import counted
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.remote.download import fetch

_LONGEST_TEXT = 70


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(as_json: bool) -> None:
    """Review past interviews. Prints a text report when the output is not a terminal."""
    # An interview that is resumed from the screen may need references and the model.
    with opened_workspace(fetch) as workspace:
        if as_json:
            click.echo(stats(workspace.store).model_dump_json(indent=2))
        elif sys.stdout.isatty() and sys.stdin.isatty():
            from withme_tui.ui.launch import run_stats

            raise click.exceptions.Exit(run_stats(workspace))
        else:
            figures = stats(workspace.store)
            latest = projects(workspace, len(figures.recent_sessions))
            click.echo("\n".join(_report(figures, latest)))


def _report(figures: Stats, latest: list[Project]) -> Iterator[str]:
    if not figures.recent_sessions:
        yield "No interviews yet. Run `withme` to start one, or `withme import FILE` to read in"
        yield "a question_feedback.json."
        return
    overview = figures.overview
    yield (
        f"{counted(overview.total_sessions, 'completed interview')}, "
        f"{counted(overview.total_questions, 'question')}, "
        f"{overview.avg_questions_per_session:.1f} per interview"
    )
    yield from ("", "Projects", *(line for project in latest for line in _project(project)))
    for section in (_best_questions, _dimensions, _recent):
        heading, columns, *rows = section(figures)
        if rows:
            yield from ("", heading, columns, *rows)


def _project(project: Project) -> Iterator[str]:
    title = shorten(project.listing.title, _LONGEST_TEXT) or "Untitled"
    yield f"  {title}: {project.status}"
    yield from (f"    open: {' '.join(text.split())}" for text in project.open_questions)
    yield from (f"    exported: {clean(str(place.path))}" for place in project.places)


def _best_questions(figures: Stats) -> Iterator[str]:
    yield from ("Best questions", "  reward  asked  question")
    for best in figures.best_questions:
        question = shorten(best.question, _LONGEST_TEXT)
        yield f"  {best.avg_reward:6.2f}  {best.times_used:5}  {question}"


def _dimensions(figures: Stats) -> Iterator[str]:
    yield from ("By dimension", "  dimension    asked  average gain  questions to resolve")
    for name, row in figures.dimension_stats.items():
        needed = f"{row.avg_questions_to_resolve:.1f}" if row.times_resolved else "never resolved"
        yield f"  {name:11}  {row.questions:5}  {row.avg_info_gain:12.3f}  {needed:>20}"


def _recent(figures: Stats) -> Iterator[str]:
    width = max(len(interview.session_id) for interview in figures.recent_sessions)
    yield "Recent interviews"
    yield f"  {'id':{width}}  questions  reward  gain  resolved  efficiency  title"
    for interview in figures.recent_sessions:
        summary = interview.summary
        title = shorten(interview.title, _LONGEST_TEXT) or "Untitled"
        yield (
            f"  {interview.session_id:{width}}  {summary.total_questions:9}"
            f"  {summary.avg_reward:6.2f}  {summary.total_info_gain:4.2f}"
            f"  {summary.dimensions_resolved:6}/{len(DIMENSIONS)}"
            f"  {summary.session_efficiency:10.3f}"
            f"  {title}{'' if interview.done else ' (unfinished)'}"
        )
