"""The interview screen and the screens that open from it."""
