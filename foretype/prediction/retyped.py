"""Puts what is recalled whole on one scale with the words: literals, names and possessives."""

import re
from heapq import nlargest
from operator import itemgetter

from foretype.english.words import NEEDS_MORE, NEVER_LAST
from foretype.prediction import recall
from foretype.prediction.next_word import NextWord
from foretype.prediction.selection import Candidate
from foretype.text.place import Place
from foretype.text.tokens import WORD

_MOST = 6
_ONCE_BEGUN = 0.5  # that a literal goes on as before, once the writer is past its first sign
_IN_CODE = 10  # times as likely as in prose
_ADDRESSEE = 0.7

_WORTH_CLOSING = 0.2
_NEEDS_MORE = re.compile(f"(?i){NEEDS_MORE}|{NEVER_LAST}")
_CLOSES = {"`": 0.6, "](": 0.3, "**": 0.4}
_CLOSES_OTHER = 0.15
_NAME_OWNS = 0.12  # that a name is written with `'s`
_POSSESSIVE = 0.5  # after a word and an apostrophe
_GAIN_A_CHARACTER = 0.25


def with_retyped(
    word: NextWord, place: Place, typed: str, words: list[Candidate], mass: float, count: int
) -> list[Candidate]:
    """`words` are shares of `mass`. Returns them with the rest, as shares of all, best first.

    Those that could not be among the best `count` are left out.
    """
    chances = _literals(word, place, typed) | _names(word, typed)
    if typed.endswith(("'", "’")) and _takes_possessive(word, typed[:-1]):
        chances[f"{typed[:-1]}'s"] = _POSSESSIVE * word.probability_of(typed[:-1]) + 1e-9
    for each in words[:2] if typed else ():
        if each.growth and _is_name(word, each) and _takes_possessive(word, each.text):
            chances[f"{each.text}'s"] = _NAME_OWNS * each.probability * mass
    if not chances:
        return words
    total = mass + sum(chances.values())
    by_text = {each.text: each for each in words}
    for each in words:
        each.probability *= mass / total
    least = words[count - 1].probability / 2 if len(words) >= count > 0 else 0  # to earn a slot
    for text, chance in nlargest(_MOST, chances.items(), key=itemgetter(1)):
        gain = 1 + _GAIN_A_CHARACTER * min(len(text) - len(typed) - 1, 12)
        if same := by_text.get(text):
            same.probability += chance / total
        elif text != typed and gain * chance / total > least:
            parts = WORD.findall(text)
            if not (parts and all(_allows(word, part) for part in parts)):
                continue
            by_text[text] = Candidate(text, chance / total, gain, growth=0)
            head = by_text.get(parts[0]) if len(parts) > 1 else None
            if head and _is_only_a_piece(word, head):
                by_text[text].probability += by_text.pop(parts[0]).probability
    return sorted(by_text.values(), key=lambda each: -each.probability)


def words_in_code(
    word: NextWord, place: Place, typed: str, words: list[Candidate]
) -> list[Candidate]:
    """Those that finish the typed letters, with no capital added; none in a number or address.

    Outside prose, they must be words of this document.
    """
    if place.span != "code" or not typed:
        return []
    sources, kept = word.mixture.sources, []
    for each in words:
        if len(each.ids) == 1 and (place.is_prose or sources.document.uses(each.ids[0])):
            each.text = sources.vocabulary.forms[each.ids[0]]
            if each.text[1:].islower() and typed.islower():
                each.text = each.text.lower()
            kept += [each] if each.text.startswith(typed) and "'" not in each.text else []
    return kept


def with_closers(place: Place, after: str, words: list[Candidate]) -> list[Candidate]:
    """The words, then the likely ones with the mark that closes the open span, link or bracket."""
    more = []
    for each in words[:_MOST] if place.closer and place.closer[0] not in after else ():
        if each.probability > _WORTH_CLOSING and not _NEEDS_MORE.fullmatch(each.text):
            chance = each.probability * _CLOSES.get(place.closer, _CLOSES_OTHER)
            gain = each.gain + len(place.closer) + 0.4
            more.append(Candidate(each.text + place.closer, chance, gain, (), each))
    return words + more


def _is_only_a_piece(word: NextWord, head: Candidate) -> bool:
    """Whether a literal's first part, such as `src`, is no word and was written nowhere else."""
    sources, number = word.mixture.sources, (*head.ids, 0)[0]
    is_new = number >= sources.vocabulary.base.size and not sources.unigrams.uses(number)
    return is_new and sources.document.uses(number) == 1


def _allows(word: NextWord, part: str) -> bool:
    """A part of a literal need not be spelt like a word, but it must not be forgotten or rude."""
    user = word.mixture.sources.user
    is_english = len(part) > 2 and word.mixture.sources.vocabulary.base.knows(part)
    return part not in user.blocked and (
        not (is_english and part.isalpha()) or word.filter.allows(part, len(part))
    )


def _literals(word: NextWord, place: Place, typed: str) -> dict[str, float]:
    """The rest of each literal, from the typed word on."""
    without, stem = word.mixture.without, place.stem
    head = stem.removesuffix(typed)
    groups = [] if "document" in without else [word.context.literals]
    if place.is_prose:
        groups.append((word.mixture.sources.user.habits.literals,))
    line = word.context.text[-200:].rpartition("\n")[2].removesuffix(head)
    found = recall.literal_chances(groups, line, stem)
    if "\n" in word.before.lstrip():  # a label such as `parser:` opens a text, or recurs in it
        found = {text: p for text, p in found.items() if text[-1] != ":" or text in word.before}
    scale = 1.0 if place.span == "words" else _IN_CODE
    if found and WORD.search(head):
        scale = _ONCE_BEGUN / sum(found.values())
    chances: dict[str, float] = {}
    for literal, chance in found.items():
        text = literal[len(head) :]
        if WORD.match(text) and (
            place.span == "words" or text.startswith(typed) or typed.islower()
        ):
            if place.span == "words" and text.replace("-", "").isalpha():
                text = word.context.cased(text, typed)
            chances[text] = chances.get(text, 0) + scale * chance
    return chances


def _names(word: NextWord, typed: str) -> dict[str, float]:
    """Who is greeted, and who signs."""
    sources, before = word.mixture.sources, word.before
    chances = sources.user.habits.next_lines(before)
    if recall.is_greeting(before):
        chances[sources.document.addressee or recall.addressee(before)] = _ADDRESSEE
    return {text: p for text, p in chances.items() if text.lower().startswith(typed.lower())}


def _is_name(word: NextWord, candidate: Candidate) -> bool:
    """One that this writer uses."""
    sources, number = word.mixture.sources, (*candidate.ids, 0)[0]
    is_used = sources.document.uses(number) or sources.unigrams.uses(number)
    return sources.vocabulary.forms[number][0].isupper() and bool(is_used)


def _takes_possessive(word: NextWord, stem: str) -> bool:
    """Not `don`, `we` or `boys`, which go on otherwise."""
    lexicon = word.mixture.sources.vocabulary.base
    others = (f"{stem}'{ending}" for ending in ("t", "ll", "m"))
    is_word = stem[:1].isupper() or lexicon.knows(stem) or word.probability_of(stem) > 0
    return (
        is_word
        and len(stem) > 1
        and stem[-1] != "s"
        and "'" not in stem
        and not any(map(lexicon.knows, others))
    )
