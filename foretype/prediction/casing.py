"""The capitals of a suggestion, from the word's own, the typed ones and its place."""

from foretype.prediction.document import Place


def in_capitals(typed: str, place: Place) -> bool:
    if place.shouting:
        return typed == typed.upper()
    return typed.isupper() and sum(map(str.isalpha, typed)) > 1


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_offered(form: str, typed: str, place: Place) -> str:
    """A typed capital is never taken away, and a word keeps its own: `lond` gives `London`."""
    if in_capitals(typed, place):
        is_acronym = form[:2].isupper() and form.startswith(typed)  # "TVs"
        return form if is_acronym and not place.shouting else form.upper()
    return capitalise(form) if typed[:1].isupper() or (place.opens and form.islower()) else form
