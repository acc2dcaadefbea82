"""The screens and widgets of the optional model. None loads until a model is set up."""
