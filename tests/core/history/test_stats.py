from datetime import date

import pytest

from tests.core.history.interviews import FIRST, SECOND, Driver, plugin_file
from withme_tui.core.history.listings import recent
from withme_tui.core.history.stats import stats, trends
from withme_tui.core.history.steps import steps


@pytest.fixture
def history(store):
    first = Driver(store).answer("Volunteers", to=0.5).answer("Thirty of them in all", to=0.3)
    first.answer("Beds", "data", to=0.7, asked="Anything").finish()
    Driver(store, SECOND).answer("Me", to=0.2).finish()
    Driver(store, "2027-01-05T08:00:00.000Z").answer("Unfinished", "quality", to=0.1)
    return store


def test_the_figures_count_completed_interviews_only(history):
    figures = stats(history)
    assert tuple(figures.overview.model_dump().values()) == (2, 4, 2.0)
    assert [(best.question, best.times_used) for best in figures.best_questions] == [
        ("Who is it for?", 3),
        ("Anything", 1),
    ]
    assert list(figures.dimension_stats) == ["purpose", "data"]
    purpose = figures.dimension_stats["purpose"]
    assert (purpose.avg_info_gain, purpose.avg_questions_to_resolve) == (0.1, 1.5)
    assert figures.dimension_stats["data"].times_resolved == 0


def test_recent_interviews_include_unfinished_ones_latest_first(history):
    assert [found.done for found in recent(history)] == [False, True, True]
    (oldest,) = recent(history, offset=2)
    assert (oldest.session_id, oldest.summary.total_info_gain) == (FIRST, 0.2)


def test_trends_group_days_into_periods(history):
    assert [(day.start.day, day.avg_questions) for day in trends(history)] == [(25, 3), (26, 1)]
    (week,) = trends(history, "week")
    assert (week.start, week.interviews) == (date(2026, 12, 21), 2)
    assert (week.avg_info_gain, week.efficiency) == (0.18, 0.09)


def test_imported_gains_are_real_reductions_and_not_the_plugins_word_scores(store, mirror):
    mirror.import_file(plugin_file(0.2))
    summary = recent(store)[-1].summary
    assert (summary.total_questions, summary.avg_reward) == (10, 0.65)
    assert (summary.total_info_gain, summary.dimensions_resolved) == (0.74, 5)


def test_a_record_without_uncertainties_does_not_lower_the_average_gain(store, mirror):
    mirror.import_file(plugin_file(0.2))
    before = stats(store).dimension_stats["purpose"].avg_info_gain
    mirror.import_file(plugin_file(0.5))
    assert stats(store).dimension_stats["purpose"].avg_info_gain == before == 0.12


def test_each_step_shows_the_state_as_it_stood(store):
    driver = Driver(store).answer("Volunteers", dharma=(0.2,)).change(title="Rota")
    driver.answer("Beds", "data", to=0.7, dharma=(0.2, 0.4)).finish()
    first, second = steps(store, FIRST)
    assert (first.answer, first.state.dharma, first.after["data"]) == ("Volunteers", (0.2,), 1)
    assert (second.number, second.state.title, second.after["data"]) == (2, "Rota", 0.7)


def test_an_imported_interview_steps_through_its_records(store, mirror):
    mirror.import_file(plugin_file(0.2))
    third = steps(store, store.resolve("2026-12-25T04:03:22"))[2]
    assert (third.dimension, third.reward, third.after["purpose"]) == ("purpose", 0.725, 0.2)
    assert (third.components["info_gain"], third.state) == (0.7, None)
