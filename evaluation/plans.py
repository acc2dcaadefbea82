"""The figures in docs/plans.md: `python -m evaluation.plans [CASES.jsonl]`.

Each project's sentences are entered as notes, and each of its plans is checked against them. A
requirement that gets no finding counts as unsure. A model set in the environment is measured too.
"""

import json
import os
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from withme_tui.cli.opening import opened_workspace
from withme_tui.core.app.judging import Judging
from withme_tui.core.app.run import Run
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.language.likeness import word_overlap
from withme_tui.core.model.actions import Note
from withme_tui.core.model.findings import Finding
from withme_tui.core.model.interview import Interview
from withme_tui.core.plans.comparison import compare
from withme_tui.core.plans.layout import layout_of

_DATA = Path(__file__).with_name("data")
_SHORTEST_PASSAGE, _MOST_EXTRA = 10, 300
_LINES = 300

Project = dict[str, Any]


class Row(NamedTuple):
    """One sentence beside one plan. Background has no label."""

    label: str | None
    passage: str | None
    finding: Finding | None


def _heard(workspace: Workspace, project: Project) -> tuple[Interview, list[set[str]]]:
    """The interview, and the ids of the statements that each sentence became."""
    session, ids = Session.start(workspace, project["idea"], seed=1), []
    for text in project["background"] + project["requirements"]:
        known = len(session.state.statements)
        ids.append({s.id for s in session.act(Note(text=text)).statements[known:]})
    return session.state, ids


def _rows(workspace: Workspace, projects: list[Project]) -> Iterator[tuple[str, Row]]:
    for project in projects:
        spec, ids = _heard(workspace, project)
        blank = [None] * len(project["background"])
        for plan in project["plans"]:
            run = Run(workspace, spec)
            [step] = run.add(plan["text"])
            ways = {
                "as set up, offline": step.comparison,
                "word overlap": compare(spec, layout_of(plan["text"]), word_overlap),
            }
            if workspace.model:
                judging = Judging(workspace, run)
                judging.take(step, judging.ask(step))
                ways["with the model"] = run.steps[0].comparison
            labelled = zip(ids, blank + plan["verdicts"], blank + plan["passages"], strict=True)
            for own, label, passage in labelled:
                for way, found in ways.items():
                    finding = next((f for f in found if f.statement in own), None)
                    yield way, Row(label, passage, finding)


def _is_same_passage(labelled: str, finding: Finding | None) -> bool:
    """The one holds the other, and what is shown is no longer than a few lines."""
    labelled, shown = (" ".join(t.split()) for t in (labelled, finding.passage if finding else ""))
    is_short = _SHORTEST_PASSAGE <= len(shown) <= len(labelled) + _MOST_EXTRA
    return is_short and (labelled in shown or shown in labelled)


def _share(flags: Iterable[bool]) -> str:
    found = list(flags)
    return f"{sum(found) / max(1, len(found)):4.0%}  ({sum(found)} of {len(found)})"


def measures(rows: list[Row]) -> dict[str, str]:
    pairs = [(r.label, r.finding.verdict if r.finding else "unsure") for r in rows if r.label]
    broken = [got for label, got in pairs if label == "contradicted"]
    return {
        "right passage shown": _share(_is_same_passage(p, f) for _, p, f in rows if p),
        "definite verdicts": _share(got != "unsure" for _, got in pairs),
        "definite verdicts right": _share(got == label for label, got in pairs if got != "unsure"),
        "all verdicts right": _share(got == label for label, got in pairs),
        "violations caught": _share(got == "contradicted" for got in broken),
        "violations passed": _share(got == "addressed" for got in broken),
        "false accusations": _share(
            got == "contradicted" for label, got in pairs if label != "contradicted"
        ),
        "background judged": _share(row.finding is not None for row in rows if not row.label),
    }


def _growth(workspace: Workspace, projects: list[Project]) -> str:
    """Every line is made distinct, because repeats are skipped and the encoder remembers."""
    spec, _ = _heard(workspace, projects[0])
    said = [text for p in projects for plan in p["plans"] for text in plan["passages"] if text]
    seconds = []
    for count in (_LINES // 10, _LINES, 10 * _LINES):
        lines = (f"- Part {count + n}, {said[n % len(said)]}" for n in range(count))
        started = time.process_time()
        Run(workspace, spec).add("\n".join(lines))
        seconds.append(time.process_time() - started)
    _, short, long = seconds
    return f"{_LINES} lines take {short:.1f} s, and ten times as many {long / short:.1f} times that"


def main() -> None:
    paths = [Path(name) for name in sys.argv[1:]] or sorted(_DATA.glob("plans*.jsonl"))
    with tempfile.TemporaryDirectory() as home:
        os.environ["WITHME_HOME"] = home
        with opened_workspace() as workspace:
            for path in paths:
                projects = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
                rows = list(_rows(workspace, projects))
                for way in dict.fromkeys(way for way, _ in rows):
                    print(f"{path.name}, {way}")
                    for name, figure in measures([r for w, r in rows if w == way]).items():
                        print(f"  {name:<24}{figure}")
            print(_growth(workspace, projects))


if __name__ == "__main__":
    main()
