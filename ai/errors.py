"""The one kind of error that is shown to users as it is."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause."""


def quoted(value: object, limit: int = 60) -> str:
    """Someone's input, made safe to put in a one-line message."""
    text = str(value)
    # Backslashes stay single, or a Windows path would look wrong.
    return repr(text if len(text) <= limit else text[:limit] + "...").replace("\\\\", "\\")


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
