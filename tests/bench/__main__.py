"""`make bench`: every speed target, measured in one run. Name parts to run only those."""

import compileall
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import withme_tui
from tests.bench import growth, history, screen, turns
from tests.bench.figures import Figure
from tests.kills import kill_and_resume

_KILLS = 100


def kills(folder):
    faults = kill_and_resume(folder, _KILLS)
    yield Figure(f"Losses after kill -9 at {_KILLS} moments", len(faults), 0, "", "; ".join(faults))


PARTS = {
    part.__name__: part
    for part in (
        screen.launch,
        turns.turn,
        turns.silent_model,
        history.history,
        growth.scoring,
        growth.statements,
        screen.memory,
        kills,
    )
}


def main(names):
    if unknown := set(names) - set(PARTS):
        return f"There is no part {min(unknown)!r}. Choose from: {', '.join(PARTS)}."
    for name in list(os.environ):
        if name.startswith(("WITHME_", "DHARMA_", "TEXTUAL")):
            del os.environ[name]
    # As pip does on installing. A checkout may have been told to keep no bytecode.
    compileall.compile_dir(Path(withme_tui.__file__).parent, quiet=1)
    missed = 0
    with TemporaryDirectory() as scratch:
        os.environ["WITHME_HOME"] = scratch
        for name in names or PARTS:
            for figure in PARTS[name](Path(scratch, name)):
                print(figure, flush=True)
                missed += not figure.holds
    return f"Targets missed: {missed}" if missed else 0


sys.exit(main(sys.argv[1:]))
