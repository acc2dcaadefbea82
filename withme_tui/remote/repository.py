"""A shallow, anonymous copy of a public git repository, within limits on time and size."""

import os
import re
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from withme_tui.core.config import without_credentials
from withme_tui.core.errors import WithmeError

MAX_SECONDS = 45.0
MAX_BYTES = 200_000_000
_SECONDS_BETWEEN_CHECKS = 0.2
_HOSTED = re.compile(
    r"(?i)(https?://(?:www\.)?(?:github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)/[\w.-]+/[\w.-]+)"
    r"(?:/(?:(?:-/)?tree|src/branch)/([^/]+)(/.*)?|/)?"
)
_SHOWN_FILE = re.compile(
    r"(?i)(https?://(?:www\.)?git(?:hub|lab)\.com/[\w.-]+/[\w.-]+(?:/-)?)/blob/"
)
# The person's own git settings and .netrc are left out: they hold credentials, hooks and filters.
_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "GIT_ALLOW_PROTOCOL": "http:https",
    "LC_ALL": "C",
}


class Repository(NamedTuple):
    """Where to clone from, and the part that was pointed at."""

    url: str
    branch: str = ""
    folder: str = ""


def repository_in(url: str) -> Repository | None:
    """For a URL that ends in `.git`, or a repository's page on a well-known host."""
    address = re.split("[?#]", url)[0]
    if hosted := _HOSTED.fullmatch(address):
        return Repository(hosted[1], unquote(hosted[2] or ""), unquote(hosted[3] or "").strip("/"))
    return Repository(address) if address.rstrip("/").lower().endswith(".git") else None


def raw_file(url: str) -> str:
    """The address of a file itself, for that of the page on which GitHub or GitLab shows it."""
    shown = _SHOWN_FILE.match(url)
    return f"{shown[1]}/raw/{url[shown.end() :]}" if shown else url


def clone(repository: Repository, folder: Path) -> Path:
    """Copy the latest commit into a new folder inside `folder`, and return the part wanted."""
    url, target = repository.url, folder / "repository"
    deadline = time.monotonic() + MAX_SECONDS
    what = [*[f"--branch={repository.branch}"] * bool(repository.branch), "--", url]
    try:
        failure = _run_clone(["--depth=1", *what], target, deadline)
        if "dumb http" in failure:
            # A repository served as static files cannot be cloned shallowly.
            failure = _run_clone(what, target, deadline)
    except FileNotFoundError:
        failure = "git is not installed"
    part = (target / repository.folder).resolve()
    if not failure and not (part.is_relative_to(target.resolve()) and part.exists()):
        failure = f"it has no folder {repository.folder}"
    if failure:
        raise WithmeError(
            f"{without_credentials(url)} was not cloned: {failure}. "
            "Clone it yourself and give the folder."
        )
    return part


def _run_clone(arguments: list[str], target: Path, deadline: float) -> str:
    """Why the clone failed, or nothing."""
    command = ["git", "clone", "--quiet", "--single-branch", "--no-tags", "--template="]
    with subprocess.Popen(
        [*command, "--config=core.symlinks=false", *arguments, str(target)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | _ENVIRONMENT | {"HOME": str(target.parent)},
        start_new_session=True,
    ) as git:
        try:
            while time.monotonic() < deadline:
                errors = None
                with suppress(subprocess.TimeoutExpired):
                    errors = git.communicate(timeout=_SECONDS_BETWEEN_CHECKS)[1]
                if _size(target) > MAX_BYTES:
                    return f"it is over the limit of {MAX_BYTES / 1e6:g} MB"
                if errors is not None:
                    return _cause(errors.decode(errors="replace")) if git.returncode else ""
            return f"it took more than {MAX_SECONDS:g} seconds"
        finally:
            _stop(git)


def _cause(errors: str) -> str:
    if "Remote branch" in errors:
        return "it has no such branch"
    if "could not read Username" in errors or "not found" in errors:
        return "it is private or does not exist"
    fatal = re.search(r"fatal: (?:unable to access '.*?': )?(.+)", errors)
    return fatal[1].rstrip(".") if fatal else "git failed"


def _size(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += Path(parent, name).lstat().st_size
    return total


def _stop(git: "subprocess.Popen[bytes]") -> None:
    """End git and the helper process that holds its connection."""
    if git.poll() is None:
        if hasattr(os, "killpg"):
            os.killpg(git.pid, signal.SIGKILL)
        else:
            git.kill()
