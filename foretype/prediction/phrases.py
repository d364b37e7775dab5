"""Grows likely words into phrases, a token at a time."""

from foretype.prediction.outlook import Outlook
from foretype.prediction.permitted import Permitted
from foretype.prediction.selection import Option
from foretype.prediction.vocabulary import FIRST_WORD

_LONGEST = 16
_LONGEST_READ = 3  # by the neural model; each further token is a pass
_WORTH_GROWING = 0.12
_WORTH_A_PASS = 0.3
_WORTH_KEEPING = 0.012
_UNREAD = 0.15
# Keys saved by each further token. Punctuation brings its space with it.
_WORD_GAIN = 1.0
_PUNCTUATION_GAIN = 1.4
_ENDS = frozenset(".?!")


class Phrases:
    def __init__(self, outlook: Outlook, permitted: Permitted, *, capitals: bool) -> None:
        self._outlook, self._permitted, self._capitals = outlook, permitted, capitals
        self._forms = outlook.setting.mixture.vocabulary.forms

    def likely(self, words: list[Option], seen: list[tuple[int, ...]]) -> list[Option]:
        """The phrases that might earn a slot. None runs past the end of its sentence.

        A word that was `seen` on the last list and not taken is less likely to be wanted. It
        keeps its own place, since not every list is read, but its phrases count for less.
        """
        found: list[Option] = []
        # Someone who writes without capitals seldom punctuates.
        marks = "" if self._outlook.place.lower_case else ",.?!-"
        growing = [word for word in words if word.ids]
        for word in growing:
            word.growth *= _UNREAD if word.ids in seen else 1
        for length in range(1, _LONGEST):
            growing = [
                option
                for option in growing
                if option.probability * option.growth > _WORTH_GROWING
                and option.text[-1] not in _ENDS
            ]
            if not growing:
                break
            self._prepare([o for o in growing if o.probability * o.growth > _WORTH_A_PASS], length)
            growing = [
                longer
                for option in growing
                for longer in self._longer(option, marks, _WORTH_KEEPING)
            ]
            found += growing
        reading = self._outlook.reading
        return [
            option
            for option in found
            if option.text[-1] != "-" and not (reading and reading.is_cut_short(option.ids))
        ]

    def one_word_longer(self, options: list[Option], *, deeply: bool = True) -> list[Option]:
        """Every way found to add a word, best first. Only `deeply` asks the neural model."""
        options = [option for option in options if option.ids and option.growth]
        self._prepare(options if deeply else [], 1)
        found = [longer for option in options for longer in self._longer(option, "", 0)]
        return sorted(found, key=lambda option: -option.probability)

    def _prepare(self, options: list[Option], length: int) -> None:
        if self._outlook.reading and options and length <= _LONGEST_READ:
            self._outlook.reading.look_beyond([option.ids for option in options])

    def _longer(self, option: Option, marks: str, least: float) -> list[Option]:
        outlook, forms = self._outlook, self._forms
        added = tuple([forms[number].lower() for number in option.ids])
        following = outlook.setting.forecast(added).likeliest
        if outlook.reading:
            following = outlook.reading.mix_following(option.ids, following)
        found: dict[str, Option] = {}
        for number, chance in following.items():
            probability = option.probability * option.growth * chance
            if probability <= least:
                continue
            number = outlook.dialect.respelt.get(number, number)
            form = forms[number]
            if number >= FIRST_WORD:
                if not self._permitted(form, 0, outlook.place.trail + added):
                    continue
                space = "" if added[-1] == "-" else " "
                text = option.text + space + (form.upper() if self._capitals else form)
                gain = _WORD_GAIN
            elif form in marks and option.ids[-1] >= FIRST_WORD:
                text, gain = option.text + form, _PUNCTUATION_GAIN
            else:
                continue
            longer = Option(text, probability, option.gain + gain, (*option.ids, number), option)
            if twin := found.get(text.lower()):  # two casings of a word share one option
                longer = max(twin, longer, key=lambda each: each.probability)
                longer.probability = twin.probability + probability
            found[text.lower()] = longer
        return list(found.values())
