import pytest

from tests.spec_samples import changing, interview, said
from withme_tui.core.interview.titles import title_of, titled


@pytest.mark.parametrize(
    ("idea", "title"),
    [
        (
            "I need to keep the farmers happy about who's on which field and what they dug up.",
            "Keep the farmers happy about who's on which field",
        ),
        (
            "We need to keep the volunteers clear about who has which tool and when it is due back",
            "Keep the volunteers clear about who has which tool",
        ),
        (
            "I help at a food bank and they asked me to sort out something for tracking donations",
            "Tracking donations",
        ),
        (
            "We need an equipment checkout system for the university's film department.",
            "Equipment checkout system",
        ),
        (
            "I groom dogs. I was sort of thinking maybe people could book online or something?",
            "People could book online",
        ),
        (
            "hiya so i rent out goats and im loosing track of which goats are where. need an app",
            "Keeping track of which goats are where",
        ),
        (
            "i look after our pigeon club and working out the results takes me til midnight",
            "Working out the results",
        ),
        ("I run a small bakery and orders get lost.", "Small bakery"),
        ("Hi! Our clinic wants an intake tool.", "Intake tool"),
        ("cli to dedupe files", "CLI to dedupe files"),
        (
            "A Python library that diffs two Parquet datasets by primary key and reports the rows",
            "Python library that diffs two Parquet datasets",
        ),
        ("A fast, simple web app", "Fast, simple web app"),
        ("Design system docs site", "Design system docs site"),
        ("Add a `--dry-run` flag to `sync`, please", "Add a `--dry-run` flag to `sync`"),
        ("出欠を記録するアプリがほしいです。", "出欠を記録するアプリ"),
        ("Excelの管理が大変なので、貸出がわかるアプリがほしいです", "貸出がわかるアプリ"),
        ("小さな美容室をやっていて、電話が大変なので予約アプリがほしいです。", "予約アプリ"),
        ("予約のためのアプリ", "予約のためのアプリ"),
        (
            "We rent out beehives to orchards and I keep losing track of where they all are.",
            "Keeping track of beehives",
        ),
        ("an app", "App"),
        ("", ""),
    ],
)
def test_a_title_names_the_thing_wanted(idea, title):
    assert title_of(idea) == title


def test_a_title_does_not_outlive_its_words():
    state = interview(said(1, "idea", "A zebra tracker"), said(2, "functions", "Feeding rota"))
    assert titled(state).title == "Zebra tracker"
    assert titled(changing(state, "S1", status="removed")).title == "Feeding rota"
