class Undefined(Exception):
    """A measure has no value on this input. The message is the reason, shown in its place."""
