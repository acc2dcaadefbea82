"""The interview engine: a state and an action in, the next state out, with no I/O."""
