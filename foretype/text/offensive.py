"""Obscenities and slurs that are known by their stems, in whatever word they turn up."""

import re
from collections.abc import Sequence

_STEMS = re.compile(
    r".*(fuck|fck|shit(?!ak)|bitch|whore|asshole|douche).*"
    r"|(cunt|nigg(?!l)|fagg|slut|wank|goddam|damn(?!ation|ing)|skank|porn|dumbass|badass|cocksuck).*"
    r"|(abo|coolie|dago|dyke|gook|kike|kraut|paki|spaz|spic|turd|wog|stfu|lmfao|af|ffs)s?"
)
_LEADING = frozenset(["kill", "killing", "hang", "shoot", "commit", "my", "his", "your", "should"])
_UNWELCOME = re.compile(
    r"\b(?:(?:kill|killing|hang|shoot) (?:my|your)self|commit suicide|you should die"
    r"|(?:suck|lick) (?:my|his|your) (?:balls|nuts|penis|butt))$"
)


def has_offensive_stem(word: str) -> bool:
    return bool(_STEMS.fullmatch(word.lower().removesuffix("'s")))


def is_unwelcome(before: Sequence[str], word: str) -> bool:
    """Whether a harmless word would be hurtful to suggest after these lower-cased tokens."""
    return word.startswith("retard") or (
        before[-1] in _LEADING and bool(_UNWELCOME.search(" ".join([*before[-2:], word])))
    )
