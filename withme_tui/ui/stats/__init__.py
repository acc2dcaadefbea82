"""Past interviews: the figures over all of them, and each one turn by turn."""
