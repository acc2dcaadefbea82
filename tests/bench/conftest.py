"""Benchmarks are timed, so they are no part of the tests."""

collect_ignore_glob = ["*"]
