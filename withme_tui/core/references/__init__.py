"""Reading a person's files and proposing the facts in them."""
