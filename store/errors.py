"""The one family of errors. It starts in the lowest layer so that every layer can raise it."""


class ForetypeError(Exception):
    """A problem worded for the user: one line that names the cause and what to do."""


class StoreError(ForetypeError):
    """A profile or model file cannot be read or written."""
