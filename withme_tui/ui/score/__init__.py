"""Scored steps on screen, and the paste box that makes them."""
