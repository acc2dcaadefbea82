"""Textual screens and widgets. They draw state and send actions."""
