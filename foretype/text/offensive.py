"""Obscenities and slurs that are known by their stems, in whatever word they turn up."""

import re

_STEMS = re.compile(
    r".*(fuck|fck|shit(?!ak)|bitch|whore|asshole|douche).*"
    r"|(cunt|nigg(?!l)|fagg|slut|wank|goddam|damn(?!ation|ing)|skank|porn|dumbass|badass|cocksuck).*"
    r"|(abo|coolie|dago|dyke|gook|kike|kraut|paki|spaz|spic|turd|wog|stfu|lmfao|af|ffs)s?"
)


def has_offensive_stem(word: str) -> bool:
    return bool(_STEMS.fullmatch(word.lower().removesuffix("'s")))
