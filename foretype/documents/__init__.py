"""Files open for writing: reading them faithfully, and saving them safely."""

from foretype.documents.document import Document, open_document
from foretype.documents.errors import (
    AlreadyExistsError,
    ChangedOnDiskError,
    DoesNotFitError,
    OpenElsewhereError,
    SaveConflictError,
)

__all__ = [
    "AlreadyExistsError",
    "ChangedOnDiskError",
    "Document",
    "DoesNotFitError",
    "OpenElsewhereError",
    "SaveConflictError",
    "open_document",
]
