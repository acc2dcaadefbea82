"""Gauges, graphs and tables as lines of styled text, drawn from plain numbers."""
