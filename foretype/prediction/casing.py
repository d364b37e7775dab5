"""The capitals of a suggestion, from the word's own, the typed ones and its place."""


def in_capitals(typed: str) -> bool:
    return typed.isupper() and sum(map(str.isalpha, typed)) > 1


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_offered(form: str, typed: str, opens_sentence: bool) -> str:
    """A typed capital is never taken away, and a word keeps its own: `lond` gives `London`."""
    if typed.islower() or not typed:
        return capitalise(form) if opens_sentence and form.islower() else form
    if in_capitals(typed):
        keeps_own = form.startswith(typed) and not form.istitle()  # "TV" and "TVs"
        return form if keeps_own else form.upper()
    return capitalise(form) if typed[0].isupper() else form
