"""All that a front end drives: sessions, the workspace and dharma runs."""
