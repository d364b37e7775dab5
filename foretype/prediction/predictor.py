"""One request's way from the text before the cursor to a list."""

from foretype.prediction import gaps, shortcuts
from foretype.prediction.casing import as_offered, in_capitals
from foretype.prediction.knowledge import Knowledge
from foretype.prediction.outlook import Outlook
from foretype.prediction.phrases import Phrases, T
from foretype.prediction.ranking import SHORTLIST
from foretype.prediction.selection import Option, select
from foretype.suggestion import Request, Suggestion
from foretype.text.tokens import fold, typed_word

_GAIN_A_LETTER = T("LG", 0.08)
_LAST_LETTER_GAIN = T("LL", 0.9)
_FILL_SHORTLIST = 250
_FILL_PHRASES = 20
_PHRASE_IN_A_GAP = 0.3


def suggest(knowledge: Knowledge, request: Request) -> list[Suggestion]:
    typed = typed_word(request.before)
    outlook = knowledge.outlook(request.before[: len(request.before) - len(typed)])
    following = gaps.following_tokens(request.after) if request.after else []
    size = max(SHORTLIST, request.count + len(request.hidden) + 5) + 8 * bool(following)
    words = word_options(knowledge, outlook, typed, size)
    if following:
        words = gaps.weigh_by_following(outlook, words, following, fills_gap=False)
    phrases = Phrases(outlook, knowledge.permitted, capitals=in_capitals(typed))
    whole = shortcuts.shortcut(knowledge.mixture, typed, outlook.place.opens)
    if request.by_length:
        two = phrases.one_word_longer(words[: request.count])
        three = phrases.one_word_longer(two[: request.count])
        lists = (_shown(options, request)[: request.count] for options in (whole + words, two, three))
        chosen = [option for options in lists for option in options]
    else:
        wanted = knowledge.settings.phrases and "phrases" not in knowledge.without and not following
        options = whole + words + (phrases.likely(words) if wanted else [])
        chosen = select(_shown(options, request), request.count)
    return [Suggestion(option.text, option.probability) for option in chosen]


def fill(knowledge: Knowledge, before: str, after: str, count: int) -> list[Suggestion]:
    """One to three words for a blank."""
    outlook = knowledge.outlook(before)
    words = word_options(knowledge, outlook, "", _FILL_SHORTLIST)
    phrases = Phrases(outlook, knowledge.permitted, capitals=False)
    two = phrases.one_word_longer(words[:_FILL_PHRASES], deeply=False)[: 3 * _FILL_PHRASES]
    three = phrases.one_word_longer(two[:_FILL_PHRASES], deeply=False)[: 2 * _FILL_PHRASES]
    for phrase in two + three:
        phrase.probability *= _PHRASE_IN_A_GAP ** (len(phrase.ids) - 1)
    options = words + two + three
    if following := gaps.following_tokens(after):
        options = gaps.weigh_by_following(outlook, options, following, fills_gap=True)
        if outlook.reading:
            options = outlook.reading.weigh_by_following(options, after)
    options.sort(key=lambda option: -option.probability)
    return [Suggestion(option.text, option.probability) for option in options[:count]]


def corrections(knowledge: Knowledge, request: Request) -> list[Suggestion]:
    return suggest(knowledge, request)


def word_options(knowledge: Knowledge, outlook: Outlook, typed: str, size: int) -> list[Option]:
    """The words that the writer may mean, best first, cased as they would be written."""
    shortlist = knowledge.ranking.shortlist(outlook, typed, size)
    ranked = knowledge.ranking.ranked(shortlist)
    if outlook.reading:
        ranked = outlook.reading.add_spelt_out(ranked, typed, shortlist.mass)
    forms, opens = knowledge.vocabulary.forms, outlook.place.opens
    lowered = typed.lower().replace("’", "'")
    is_exact = fold(typed) != lowered  # a typed apostrophe or accent must be in the word
    found: dict[str, Option] = {}
    for probability, number in ranked:
        form = forms[number]
        word = form.lower()
        if twin := found.get(word):
            twin.probability += probability
        elif knowledge.permitted(form, len(typed)) and (not is_exact or word.startswith(lowered)):
            text = as_offered(form, typed, opens)
            found[word] = Option(text, probability, _gain(text, typed), (number,))
    options = list(found.values())
    options += shortcuts.initials(
        knowledge.mixture, knowledge.memory.reader, knowledge.permitted, typed, opens, shortlist.mass
    )
    return sorted(options, key=lambda option: -option.probability)


def _gain(text: str, typed: str) -> float:
    """A word that is left off one list is usually on the next, a key later."""
    left = len(text) - len(typed)
    if left <= 1:
        return 0 if text == typed else _LAST_LETTER_GAIN
    return 1 + _GAIN_A_LETTER * min(left - 2, 4)


def _shown(options: list[Option], request: Request) -> list[Option]:
    """Those worth a key that are not hidden, each text once."""
    seen, shown = set(request.hidden), []
    for option in options:
        if option.gain and option.text not in seen:
            seen.add(option.text)
            shown.append(option)
    return shown
