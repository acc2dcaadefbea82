"""One tree for every document and pasted text, and the one reader that takes facts from it."""
