"""Check the OpenSpec exports with OpenSpec's own validator, in strict mode. Needs Node.js.

`make test-openspec` installs the validator and passes its path.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests import spec_samples as samples
from withme_tui.core.spec.formats import save, usual_path

STATES = {
    "full": samples.full(),
    "finished early": samples.early(),
    "no statements": samples.empty(),
    "Japanese": samples.japanese(),
    "very long": samples.long_winded(),
    "hostile statements": samples.hostile(),
    **{f"everywhere: {text[:24]!r}": samples.around(text) for text in samples.HOSTILE},
}


def problems(validator, state):
    """What the validator says against the state's export, or nothing."""
    with TemporaryDirectory() as folder:
        path = usual_path(state, "openspec", Path(folder))
        save(state, "openspec", path, overwrite=False)
        options = ["--type", "spec", "--strict", "--no-interactive"]
        result = subprocess.run(
            [validator, "validate", path.parent.name, *options],
            cwd=folder,
            env=os.environ | {"OPENSPEC_TELEMETRY": "0", "DO_NOT_TRACK": "1"},
            capture_output=True,
            encoding="utf-8",
        )
    return f"exit {result.returncode}\n{result.stdout}{result.stderr}" if result.returncode else ""


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    failures = 0
    for name, state in STATES.items():
        found = problems(Path(sys.argv[1]).absolute(), state)
        failures += bool(found)
        print(f"{name}: {found or 'valid'}")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
