"""What screens share of the optional model: choosing one, and showing that text goes out."""
