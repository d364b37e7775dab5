"""The system's clipboard. Terminals often ignore the escape sequence that asks them to copy."""


def copy(text: str) -> bool:
    """Put `text` on the clipboard. False if this machine has none that we can reach."""
    import pyperclip

    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        return False
    return True
