"""Turning what the person says into statements, readings and asides."""
