"""What is kept between runs: the store, the feedback file and statistics."""
