"""Reading an existing spec whole, with its numbers, strengths, subjects and scenarios."""
