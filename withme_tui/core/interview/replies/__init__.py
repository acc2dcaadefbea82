"""What a reply does, for each kind of question."""
