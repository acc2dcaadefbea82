"""`python -m evaluation.speed [PART…]`. It exits 0 when every target holds."""

import compileall
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import withme_tui
from evaluation.speed import growth, history, readers, screen, turns
from evaluation.speed.figures import Figure
from tests.kills import kill_and_resume

_KILLS = 100


def kills(folder: Path) -> Iterator[Figure]:
    faults = kill_and_resume(folder, _KILLS)
    yield Figure(f"Losses after kill -9 at {_KILLS} moments", len(faults), 0, "", "; ".join(faults))


PARTS: dict[str, Callable[[Path], Iterator[Figure]]] = {
    part.__name__: part
    for part in (
        screen.launch,
        screen.memory,
        turns.turn,
        turns.silent_model,
        history.history,
        growth.lines,
        growth.statements,
        growth.scoring,
        growth.plans,
        readers.readers,
        kills,
    )
}


def main(names: Sequence[str] = ()) -> int | str:
    if unknown := set(names) - set(PARTS):
        return f"There is no part {min(unknown)!r}. Choose from: {', '.join(PARTS)}."
    for name in list(os.environ):
        if name.startswith(("WITHME_", "DHARMA_", "TEXTUAL")):
            del os.environ[name]
    # As pip does on installing. A checkout may have been told to keep no bytecode.
    compileall.compile_dir(Path(withme_tui.__file__).parent, quiet=1)
    missed = 0
    with TemporaryDirectory() as scratch:
        os.environ.update(WITHME_HOME=scratch, WITHME_ENCODER="off")
        for name in names or PARTS:
            for figure in PARTS[name](Path(scratch, name)):
                print(figure, flush=True)
                missed += not figure.holds
    return f"Targets missed: {missed}" if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
