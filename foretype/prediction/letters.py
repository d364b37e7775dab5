"""The next letter's probabilities, summed from those of the words."""

from string import ascii_lowercase

from foretype.prediction.knowledge import Knowledge
from foretype.text.tokens import fold, typed_word

_FLOOR = 1e-9


def next_letters(knowledge: Knowledge, before: str) -> dict[str, float]:
    typed = typed_word(before)
    outlook, vocabulary = knowledge.outlook(before.removesuffix(typed)), knowledge.vocabulary
    blend = outlook.reading and outlook.reading.blend(outlook.counted, outlook.place.opens)
    vector, key = blend.mixed if blend else outlook.counted, fold(typed)
    chances = {" ": _FLOOR, "'": _FLOOR}
    for letter in ascii_lowercase:
        chances[letter] = _FLOOR + float(vector[slice(*vocabulary.span(key + letter))].sum())
    if key:
        # The words that end here sort first; those with an apostrophe next were counted too soon.
        low, high = vocabulary.span(key)
        likely = low + (vector[low:high] > vector[low:high].sum() / 1000).nonzero()[0]
        for number in [*likely.tolist(), *vocabulary.own_words(key, vector)]:
            form = vocabulary.forms[number].lower()
            chance = float(vector[number])
            letter = fold(form)[len(key) : len(key) + 1] or " "
            is_counted = number < vocabulary.base_size and letter != " "
            if form[len(typed) : len(typed) + 1] == "'":
                chances["'"] += chance
                if is_counted and letter in chances:
                    chances[letter] = max(_FLOOR, chances[letter] - chance)
            elif not is_counted and letter in chances:
                chances[letter] += chance
    total = sum(chances.values())
    return {letter: chance / total for letter, chance in chances.items()}
