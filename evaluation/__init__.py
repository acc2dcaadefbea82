"""The commands behind the figures in the docs, and the scripts that fit the tables."""
