"""One tree for every document format, and the passages that it holds."""
