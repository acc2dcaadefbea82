"""withme: an offline interviewer that turns a vague idea into a spec."""

__version__ = "1.0.0"
