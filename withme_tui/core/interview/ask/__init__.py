"""Choosing and wording the next question."""
