"""All of withme's logic. Nothing here draws on a terminal or opens a connection."""
