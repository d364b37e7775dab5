"""One request's way from the text before the cursor to a list."""

from foretype.prediction import gaps, shortcuts
from foretype.prediction.casing import in_capitals
from foretype.prediction.knowledge import Knowledge
from foretype.prediction.phrases import Phrases
from foretype.prediction.ranking import SHORTLIST
from foretype.prediction.selection import Option, select
from foretype.prediction.words import leaders, word_options
from foretype.suggestion import Request, Suggestion
from foretype.text.tokens import typed_word

_EXTRA_IN_A_SENTENCE = 8
_FILL_SHORTLIST = 150
_FILL_PHRASES = 20
_PHRASE_IN_A_GAP = 0.15  # each further word makes a filler this much less likely


def suggest(knowledge: Knowledge, request: Request) -> list[Suggestion]:
    typed = typed_word(request.before)
    outlook = knowledge.outlook(request.before[: len(request.before) - len(typed)])
    following = gaps.following_tokens(request.after) if request.after else []
    size = max(SHORTLIST, request.count + len(request.hidden) + 5) + _EXTRA_IN_A_SENTENCE * bool(
        following
    )
    seen = leaders(knowledge, outlook, typed[:-1])[: request.count - 1] if typed else []
    words = word_options(knowledge, outlook, typed, size)
    if following:
        words = gaps.weigh_by_following(outlook, words, following, fills_gap=False)
    phrases = Phrases(outlook, knowledge.permitted, capitals=in_capitals(typed, outlook.place))
    whole = shortcuts.shortcut(knowledge.mixture, typed, outlook.place.opens)
    if request.by_length:
        two = phrases.one_word_longer(words[: request.count])
        three = phrases.one_word_longer(two[: request.count])
        lists = (
            _shown(options, request)[: request.count] for options in (whole + words, two, three)
        )
        chosen = [option for options in lists for option in options]
    else:
        wanted = knowledge.settings.phrases and "phrases" not in knowledge.without and not following
        options = whole + words + (phrases.likely(words, seen) if wanted else [])
        chosen = select(_shown(options, request), request.count)
    return [Suggestion(option.text, option.probability) for option in chosen]


def fill(knowledge: Knowledge, before: str, after: str, count: int) -> list[Suggestion]:
    """One to three words for a blank."""
    outlook = knowledge.outlook(before)
    words = word_options(knowledge, outlook, "", _FILL_SHORTLIST)
    phrases = Phrases(outlook, knowledge.permitted, capitals=outlook.place.shouting)
    two = phrases.one_word_longer(words[:_FILL_PHRASES], deeply=False)[: 2 * _FILL_PHRASES]
    three = phrases.one_word_longer(two[:_FILL_PHRASES], deeply=False)[:_FILL_PHRASES]
    for phrase in two + three:
        phrase.probability *= _PHRASE_IN_A_GAP ** (len(phrase.ids) - 1)
    options = words + two + three
    if following := gaps.following_tokens(after):
        options = gaps.weigh_by_following(outlook, options, following, fills_gap=True)
        if outlook.reading:
            options = outlook.reading.rescore_fillers(options, after)
    options.sort(key=lambda option: -option.probability)
    return [Suggestion(option.text, option.probability) for option in options[:count]]


def corrections(knowledge: Knowledge, request: Request) -> list[Suggestion]:
    """What the finished word before the cursor may have been meant as, whatever the settings."""
    typed = typed_word(request.before)
    outlook = knowledge.outlook(request.before.removesuffix(typed))
    options = word_options(knowledge, outlook, typed, SHORTLIST, doubted=True)
    if following := gaps.following_tokens(request.after):
        options = gaps.weigh_by_following(outlook, options, following, fills_gap=True)
    shown = _shown(options, request)[: request.count]
    return [Suggestion(option.text, option.probability) for option in shown]


def _shown(options: list[Option], request: Request) -> list[Option]:
    """Those worth a key that are not hidden, each text once."""
    seen, shown = set(request.hidden), []
    for option in options:
        if option.gain and option.text not in seen:
            seen.add(option.text)
            shown.append(option)
    return shown
