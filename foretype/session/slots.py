"""Gives each suggestion a slot, and keeps it there while its word is typed."""

from collections.abc import Sequence

from foretype.settings import Settings

LIST_COUNT = 3
ROWS_OF_A_LIST = 3  # nine entries in all, so that each has a key of its own


def slot_count(settings: Settings) -> int:
    if settings.layout == "three-lists":
        return LIST_COUNT * min(settings.slots, ROWS_OF_A_LIST)
    return settings.slots


def completes(text: str, typed: str) -> bool:
    """Whether `text` goes on from `typed`, and keeps the capitals that were typed."""
    return len(text) >= len(typed) and all(
        letter in (offered, offered.lower()) for letter, offered in zip(typed, text, strict=False)
    )


def arrange(ranked: Sequence[str], count: int, earlier: Sequence[str] = ()) -> list[str]:
    """Fill `count` slots, best first, around those `earlier` texts that are still ranked."""
    waiting = list(ranked[:count])
    slots = [""] * count
    for same in (str, str.lower):  # `Tomorrow` stays put when it turns into `TOMORROW`
        for slot, old in enumerate(earlier[:count]):
            kept = next((text for text in waiting if same(text) == same(old)), None)
            if kept and not slots[slot]:
                slots[slot] = kept
                waiting.remove(kept)
    return [text or (waiting.pop(0) if waiting else "") for text in slots]


def keep_matching(
    ranked: Sequence[str], count: int, earlier: Sequence[str], typed: str
) -> list[str]:
    """`ranked`, cut to leave room for earlier suggestions that still match. The best stays."""
    lowered = {text.lower() for text in ranked}
    matching = {text.lower() for text in earlier if completes(text, typed)}
    dropped = [
        text
        for text in earlier
        if len(text) > len(typed) and completes(text, typed) and text.lower() not in lowered
    ]
    everything = [*ranked, *dropped]
    wanted = sorted(
        everything, key=lambda text: text != everything[0] and text.lower() not in matching
    )
    return [text for text in everything if text in wanted[:count]]


def arrange_by_length(ranked: Sequence[str], count: int) -> list[str]:
    """The lists of one, two and three words, each best first, one after another."""
    slots: list[str] = []
    for length in range(1, LIST_COUNT + 1):
        same_length = [text for text in ranked if min(len(text.split()), LIST_COUNT) == length]
        slots += arrange(same_length, count // LIST_COUNT)
    return slots
