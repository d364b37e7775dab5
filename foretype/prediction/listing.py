"""Makes one list: which sources of candidates a request draws on, and in what order."""

from foretype.prediction import gaps
from foretype.prediction.abbreviations import bank_chances, from_shortcut, with_bank
from foretype.prediction.candidates import WordSearch
from foretype.prediction.next_word import Listed, NextWord
from foretype.prediction.own_names import with_own_names
from foretype.prediction.phrases import PhraseSearch
from foretype.prediction.ranking import SHORTLIST
from foretype.prediction.retyped import with_closers, with_retyped, words_in_code
from foretype.prediction.selection import Candidate, select
from foretype.settings import Settings
from foretype.suggestion import Request
from foretype.text.place import Place

_SPARE_WORDS = 2  # beyond those asked for, since a longer one may be worth more than a likelier one
_SPARE_WITH_NEURAL = 7  # beside its passes they cost nothing
_SPARE_INSIDE_A_SENTENCE = 12  # the words after the cursor change the order
_NOTHING_FITS = 1e-4  # the probability of a number or an address that was never seen
_FILLER_WORDS = 150


class Listing:
    """Each public method gives one kind of list, best first."""

    def __init__(self, word: NextWord, request: Request, search: WordSearch) -> None:
        self._word, self._request, self._search = word, request, search
        self._typed, self._count = request.typed, request.count
        spare = _SPARE_WITH_NEURAL if word.neural else _SPARE_WORDS
        self._wanted = request.count + len(request.hidden) + spare

    def fillers(self) -> list[Candidate]:
        words, neural, _ = self._search.find("", _FILLER_WORDS, Listed())
        found = gaps.fillers(self._word, words, neural, self._request.after)
        return self._allowed(found)[: self._count]

    def corrections(self) -> list[Candidate]:
        words, *_ = self._search.find(self._typed, SHORTLIST, Listed(), doubted=True)
        following = gaps.following_tokens(self._request.after)
        words = gaps.weigh(self._word, words, following, fills_gap=True)
        return self._allowed(words)[: self._count]

    def literals(self, place: Place) -> list[Candidate]:
        """For code, an address or a number."""
        word, typed, search = self._word, self._typed, self._search
        size = max(SHORTLIST, self._wanted)
        words, _, mass = search.find(typed, size, search.before_last_letter(typed))
        words = words_in_code(word, place, typed, words)
        words = with_retyped(word, place, typed, words, mass if words else _NOTHING_FITS, size)
        words = with_closers(place, self._request.after, words)
        return select(self._allowed(from_shortcut(word, typed) + words), self._count)

    def completions(self, place: Place, settings: Settings, *, phrases: bool) -> list[Candidate]:
        word, request, typed, count = self._word, self._request, self._typed, self._count
        following = gaps.following_tokens(request.after)
        earlier = self._search.before_last_letter(typed)
        size = self._wanted + _SPARE_INSIDE_A_SENTENCE * bool(following)
        words, neural, mass = self._search.find(typed, size, earlier)
        words = gaps.weigh(word, words, following, fills_gap=False)
        words = with_retyped(word, place, typed, words, mass, self._wanted)
        phrases = phrases and not following
        saved = bank_chances(word, typed, settings)
        words = with_bank(words, saved, typed, mass, whole=phrases and not request.by_length)
        words = with_own_names(word, typed, settings.names, words, mass)
        shortcut, longer = from_shortcut(word, typed), PhraseSearch(word, typed, neural)
        if request.by_length:
            two = longer.one_word_longer(words[:count])
            lists = shortcut + words, two, longer.one_word_longer(two[:count])
            return [each for candidates in lists for each in self._allowed(candidates)[:count]]
        if phrases:
            words += longer.likely(words, [] if request.typist else earlier.best[: count - 1])
            words = with_closers(place, request.after, words)
        return select(self._allowed(shortcut + words), count)

    def _allowed(self, candidates: list[Candidate]) -> list[Candidate]:
        """Each text once, if it is worth a key, is not hidden and completes nothing forgotten."""
        user, before = self._word.mixture.sources.user, self._word.before
        seen = {text.replace("’", "'") for text in self._request.hidden} | self._request.hidden
        shortcut, allowed = user.shortcuts.get(self._typed.lower(), "").lower(), []
        for each in candidates:
            if each.gain and each.text not in seen:
                seen.add(each.text)
                if (
                    not user.blocked.is_completed(before, each.text)
                    or each.text.lower() == shortcut
                ):
                    allowed.append(each)
        return allowed
