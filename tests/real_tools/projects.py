"""Scratch projects to export to, and running another tool in them."""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from withme_tui.core.app import exporting
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history.faults import IdTaken
from withme_tui.core.model.events import Event, outcome_of


class Project:
    def __init__(self, folder, workspace):
        self.folder, self.workspace = folder, workspace

    def export(self, state, format_name):
        """Export as `withme export -o .` does, and return the main file."""
        with suppress(IdTaken):
            self.workspace.store.create(state, [Event({"op": "start"}, outcome_of(None, state))])
        path = exporting.usual_path(self.workspace, state, format_name, self.folder)
        exporting.write(
            self.workspace, exporting.prepared(self.workspace, state, format_name, path)
        )
        return path

    def run(self, *command):
        """What the command printed. It must succeed."""
        result = subprocess.run(
            list(map(str, command)),
            cwd=self.folder,
            env=os.environ | {"OPENSPEC_TELEMETRY": "0", "DO_NOT_TRACK": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == 0, f"{command[1:]}\n{result.stdout}{result.stderr}"
        return result.stdout


@contextmanager
def scratch_project():
    with TemporaryDirectory() as root:
        folder = Path(root, "project").resolve()
        folder.mkdir()
        os.environ |= {"WITHME_HOME": f"{root}/home", "XDG_CONFIG_HOME": f"{root}/config"}
        os.environ["WITHME_ENCODER"] = "off"
        with Workspace() as workspace:
            yield Project(folder, workspace)


def main(checks, usage):
    """Run each check in a project of its own, with the tool that the command line names."""
    if len(sys.argv) != 2:
        sys.exit(usage)
    failures = 0
    for name, check in checks.items():
        with scratch_project() as project:
            try:
                check(project, Path(sys.argv[1]).absolute())
            except AssertionError as error:
                failures += 1
                print(f"FAILED {name}: {error}")
            else:
                print(f"passed {name}")
    print(f"{len(checks) - failures} of {len(checks)} passed")
    sys.exit(1 if failures else 0)
