"""The words that a writer may mean: completions, corrections and initials, on one scale."""

from foretype.prediction import shortcuts
from foretype.prediction.casing import as_offered
from foretype.prediction.knowledge import Knowledge
from foretype.prediction.outlook import Outlook
from foretype.prediction.ranking import SHORTLIST, Shortlist
from foretype.prediction.selection import Option
from foretype.prediction.syntax import clashes_with_article
from foretype.text.tokens import MAX_WORD, fold

_GAIN_A_LETTER = 0.15
_LAST_LETTER_GAIN = 0.9
_MARK_LEFT_OUT = 0.6  # "well" for "we'll"
_MARK_MISPLACED = 0.01  # "don'" for "done"
_CLASH = 0.05
_SPACE_LEFT_OUT = 0.05
_USUAL_PAIR = 0.005
# Slow searches start only when the words that match the letters are, together, this unlikely.
_MAY_BE_MISSPELT = 1e-3
_MAY_BE_UNKNOWN = 1e-5


def word_options(
    knowledge: Knowledge, outlook: Outlook, typed: str, size: int, *, doubted: bool = False
) -> list[Option]:
    """Best first, cased as they would be written. `doubted` letters are taken to be misspelt."""
    shortlist = knowledge.ranking.shortlist(outlook, typed, size)
    key, opens = fold(typed), outlook.place.opens
    completions = _completions(knowledge, outlook, typed, shortlist)
    corrections: list[tuple[float, int]] = []
    pairs_run_together: list[tuple[float, tuple[int, int]]] = []
    if doubted or _may_be_misspelt(knowledge, key, shortlist.mass):
        corrections = knowledge.speller.meant(key, shortlist.vector, knowledge.taken.slips)
        pairs_run_together = _run_together(knowledge, outlook, key, shortlist)
    total = sum([chance for chance, _ in (*completions, *corrections, *pairs_run_together)])
    total += shortlist.mass * shortlist.unlisted
    found: dict[str, Option] = {}
    for pairs in (completions, corrections):
        matches = pairs is completions
        for chance, number in pairs:
            form = knowledge.vocabulary.forms[number]
            if twin := found.get(form.lower()):  # two casings of a word share one option
                twin.probability += chance / total
            elif chance and knowledge.permitted(form, len(typed) * matches, outlook.place.trail):
                text = as_offered(form, typed, outlook.place)
                gain = _gain(text, typed)
                found[form.lower()] = Option(text, chance / total, gain, (number,), growth=matches)
    for chance, ids in pairs_run_together:
        text = " ".join([knowledge.vocabulary.forms[number] for number in ids])
        found[text] = Option(
            as_offered(text, typed, outlook.place), chance / total, 1, ids, growth=0
        )
    options = [*found.values(), *shortcuts.initials(knowledge, typed, opens, total)]
    options.sort(key=lambda option: -option.probability)
    outlook.leaders[typed] = [option.ids for option in options if option.gain]
    return options


def leaders(knowledge: Knowledge, outlook: Outlook, typed: str) -> list[tuple[int, ...]]:
    """The ids of the best words for these letters."""
    # The neural model builds on its work for each shorter prefix, as if they had been typed.
    shortest = 0 if outlook.reading and len(typed) < MAX_WORD else len(typed)
    for length in range(shortest, len(typed) + 1):
        if typed[:length] not in outlook.leaders:
            word_options(knowledge, outlook, typed[:length], SHORTLIST)
    return outlook.leaders[typed]


def _completions(
    knowledge: Knowledge, outlook: Outlook, typed: str, shortlist: Shortlist
) -> list[tuple[float, int]]:
    """The probability of each word that starts with the typed letters, and its id."""
    vocabulary, lowered = knowledge.vocabulary, typed.lower().replace("’", "'")
    forms = vocabulary.forms
    inexact = _MARK_LEFT_OUT if fold(typed) == lowered else _MARK_MISPLACED
    found = [
        (share * shortlist.mass * (1 if forms[n].lower().startswith(lowered) else inexact), n)
        for share, n in knowledge.ranking.ranked(shortlist)
    ]
    if (last := outlook.place.trail[-1]) in ("a", "an"):
        found = [(p * _CLASH ** clashes_with_article(last, forms[n]), n) for p, n in found]
    if outlook.reading and 3 <= len(typed) < MAX_WORD and shortlist.mass < _MAY_BE_UNKNOWN:
        chance, word = outlook.reading.spell_out(typed) or (0, "")
        if chance and all(forms[number].lower() != word.lower() for _, number in found):
            found.append((chance, vocabulary.token_id(word, outlook.place.opens)))
    return found


def _run_together(
    knowledge: Knowledge, outlook: Outlook, key: str, shortlist: Shortlist
) -> list[tuple[float, tuple[int, int]]]:
    """The two words that `alot` or `thankyou` may be, if it is no word itself."""
    vocabulary, found = knowledge.vocabulary, []
    for cut in range(1, min(len(key) - 1, MAX_WORD)) if not vocabulary.knows(key) else ():
        first, second = vocabulary.usual(key[:cut]), vocabulary.usual(key[cut:])
        if first is None or second is None or shortlist.vector[first] < _MAY_BE_UNKNOWN:
            continue
        if all(knowledge.permitted(vocabulary.forms[number]) for number in (first, second)):
            follows = outlook.blind_setting.forecast((key[:cut],)).probability(second)
            if follows > _USUAL_PAIR:
                chance = float(shortlist.vector[first]) * follows * _SPACE_LEFT_OUT
                found.append((chance, (first, second)))
    return found


def _may_be_misspelt(knowledge: Knowledge, key: str, mass: float) -> bool:
    if len(key) < 2 or mass > (_MAY_BE_MISSPELT if len(key) > 2 else _MAY_BE_UNKNOWN):
        return False
    return knowledge.settings.spelling_tolerance and "spelling" not in knowledge.without


def _gain(text: str, typed: str) -> float:
    """A word that is left off one list is usually on the next, a key later."""
    left = len(text) - len(typed)
    if left <= 1:
        return 0 if text == typed else _LAST_LETTER_GAIN
    return 1 + _GAIN_A_LETTER * min(left - 2, 4)
