"""What an optional language model adds. The client is passed in, so nothing here connects."""
