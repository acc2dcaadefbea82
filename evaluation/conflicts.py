"""Print the figures of docs/conflicts.md, with the encoder and with word overlap."""

import json
import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from withme_tui.core.app.encoder import encoder_folder
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.conflicts.evidence import disagreement
from withme_tui.core.language.encoder import Encoder
from withme_tui.core.language.sentence import read
from withme_tui.core.model.actions import Answer, Note, Skip
from withme_tui.core.model.interview import Interview
from withme_tui.core.settings import Settings

DATA = Path(__file__).parent / "data"
_BOTH_HOLD = 3


def main() -> None:
    found = Counter(
        (pair["conflict"], bool(disagreement(read(pair["a"]), read(pair["b"]))))
        for pair in _rows("conflict_pairs")
    )
    for label, is_conflict in (("conflicts", True), ("look-alikes", False)):
        total = found[is_conflict, True] + found[is_conflict, False]
        print(f"Plain evidence in {found[is_conflict, True]} of {total} {label}")
    folder = encoder_folder(Settings())
    if folder and Encoder(folder).is_present:
        _conversations("With the encoder", str(folder))
    else:
        print("The encoder is absent. `withme setup` fetches it.")
    _conversations("With word overlap", "off")


def _conversations(heading: str, encoder: str) -> None:
    print(heading)
    with TemporaryDirectory() as home:
        os.environ.update(WITHME_HOME=home, WITHME_ENCODER=encoder)
        with Workspace() as workspace:
            for name in ("changes_unseen", "changes", "changes_implied"):
                print(f"  {name}: {_changes(workspace, _rows(name))}")
            ledgers = [row["statements"] for row in _rows("steady_ledgers")]
            states = [_played(workspace, said[0], said[1:]) for said in ledgers]
            kinds = Counter(pair.kind for state in states for pair in state.conflicts)
            print(f"  steady_ledgers: {dict(kinds)} in {len(ledgers)} interviews")


def _changes(workspace: Workspace, cases: list[dict[str, Any]]) -> str:
    shown, needless = 0, Counter[str]()
    for case in cases:
        state = _played(workspace, case["idea"], case["steps"])
        phrases = [phrase.lower() for phrase in case["expect"].get("changed", ())]
        for pair in state.conflicts:
            text = " ".join(state.statement(name).text for name in pair.statements).lower()
            if phrases and all(phrase in text for phrase in phrases):
                shown, phrases = shown + 1, []
            else:
                needless[pair.kind] += 1
    changes = sum(case["kind"] == "change" for case in cases)
    return (
        f"{shown} of {changes} changes shown; needless: {dict(needless)} in {len(cases)} interviews"
    )


def _played(workspace: Workspace, idea: str, answers: list[str]) -> Interview:
    """Give the answers, then skip to the read-back. Each pair is said to hold."""
    session, waiting = Session.start(workspace, idea, seed=1), answers[::-1]
    while (question := session.state.question) and (waiting or question.kind != "validation"):
        if question.check == "pair":
            session.act(Answer(choice=_BOTH_HOLD))
        elif question.kind == "validation":
            session.act(Note(text=waiting.pop()))
        else:
            session.act(Answer(text=waiting.pop()) if waiting else Skip())
    return session.state


def _rows(name: str) -> list[dict[str, Any]]:
    lines = (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


if __name__ == "__main__":
    main()
