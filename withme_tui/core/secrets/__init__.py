"""Finding keys and passwords in text, so that none is stored."""
