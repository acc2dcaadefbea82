"""Finding two statements that cannot both hold."""
