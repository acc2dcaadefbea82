"""Checking a plan or a diff against a spec."""
