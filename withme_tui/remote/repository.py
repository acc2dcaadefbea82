"""A shallow, anonymous copy of a public git repository, within limits on time and size."""

import os
import re
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from withme_tui.core.config import without_credentials
from withme_tui.core.errors import WithmeError

MAX_SECONDS = 45.0
MAX_BYTES = 200_000_000
_SECONDS_BETWEEN_CHECKS = 0.2
_REPOSITORY = re.compile(
    r"(?i)https?://(?:[^?#]+\.git|(?:www\.)?(?:github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)"
    r"/[\w.-]+/[\w.-]+)/?"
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


def is_repository(url: str) -> bool:
    """Whether a URL ends in `.git`, or is a repository's front page on a well-known host."""
    return bool(_REPOSITORY.fullmatch(url))


def clone(url: str, folder: Path) -> Path:
    """Copy the latest commit into a new folder inside `folder`, and return that."""
    target = folder / "repository"
    deadline = time.monotonic() + MAX_SECONDS
    try:
        failure = _run_clone(["--depth=1", "--", url], target, deadline)
        if "dumb http" in failure:
            # A repository served as static files cannot be cloned shallowly.
            failure = _run_clone(["--", url], target, deadline)
    except FileNotFoundError:
        failure = "git is not installed"
    if failure:
        raise WithmeError(
            f"{without_credentials(url)} was not cloned: {failure}. "
            "Clone it yourself and give the folder."
        )
    return target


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
