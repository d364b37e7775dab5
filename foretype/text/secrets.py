"""What must never be stored or offered: passwords, keys, card and account numbers."""

import regex

_MIXED = regex.compile(r"\p{L}\d+\p{L}+\W?\d|\p{L}\d+[&$#!%*@^]|\p{L}{2}\d{4}")


def looks_secret(chunk: str) -> bool:
    """Judge one run of characters between spaces."""
    return len(chunk) >= 8 and bool(_MIXED.search(chunk))
