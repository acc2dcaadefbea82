"""Runs `python -m withme_tui`."""

from withme_tui.cli.main import main

main()
