"""Print every figure that the docs keep, except those of speed (`make bench`)."""

import subprocess
import sys
from pathlib import Path


def main() -> None:
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py")):
        # A fit script rewrites a table in the package, so it is run only on purpose.
        if not path.stem.startswith("fit_") and "def main(" in path.read_text("utf-8"):
            print(f"\n== python -m evaluation.{path.stem}", flush=True)
            subprocess.run([sys.executable, "-m", f"evaluation.{path.stem}"], check=True)


if __name__ == "__main__":
    main()
