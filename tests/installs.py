"""`make test-install`: withme runs an interview when installed away from the checkout."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
REQUESTS = [
    {"op": "start", "idea": "A booking system for a vet."},
    {"op": "answer", "text": "Owners wait 10 minutes on the phone."},
    {"op": "finish"},
]
OPEN_THE_SCREENS = """
import pkgutil, importlib, pathlib, withme_tui.ui as ui
for module in pkgutil.walk_packages(ui.__path__, "withme_tui.ui."):
    importlib.import_module(module.name)
print(len(list(pathlib.Path(ui.__path__[0]).rglob("*.tcss"))))
"""


def run(*command, folder, stdin=""):
    environment = {**os.environ, "WITHME_HOME": str(folder / "home")}
    done = subprocess.run(
        list(map(str, command)),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=environment,
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def check(source, folder):
    folder.mkdir()
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    run(programs / "pip", "install", "--quiet", source, folder=folder)
    lines = "".join(json.dumps(request) + "\n" for request in REQUESTS)
    replies = run(programs / "withme", "interview", "--json", folder=folder, stdin=lines)
    assert json.loads(replies.splitlines()[-1])["done"], replies
    assert REQUESTS[1]["text"] in run(programs / "withme", "export", folder=folder)
    assert "steps" in run(programs / "withme", "score", "-", "--json", folder=folder, stdin=lines)
    styles = int(run(programs / "python", "-c", OPEN_THE_SCREENS, folder=folder))
    assert styles == len(list((CHECKOUT / "withme_tui" / "ui").rglob("*.tcss")))
    print(f"ok: installed from {folder.name}")


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run(sys.executable, "-m", "build", "--wheel", "-o", scratch, CHECKOUT, folder=scratch)
        check(next(scratch.glob("*.whl")), scratch / "wheel")
        check(f"git+{CHECKOUT.resolve().as_uri()}", scratch / "git")


if __name__ == "__main__":
    main()
