"""The screens and widgets of the optional model. None loads at launch unless one is set up."""
