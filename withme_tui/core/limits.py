"""How much withme takes in at once. Past a limit it refuses, and keeps what was typed."""

# About sixty pages of prose.
MAX_ANSWER_CHARACTERS = 200_000
MAX_QUESTION_CHARACTERS = 1_000
MAX_REQUEST_BYTES = 4_000_000
