"""Scoring how thoughtfully a text is written, and following it over revisions."""
