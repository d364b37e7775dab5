"""One request's way from the text before the cursor to a list."""

from foretype.prediction import gaps, shortcuts
from foretype.prediction.casing import as_offered, in_capitals
from foretype.prediction.knowledge import Knowledge
from foretype.prediction.outlook import Outlook
from foretype.prediction.phrases import Phrases, T
from foretype.prediction.ranking import SHORTLIST
from foretype.prediction.selection import Option, select
from foretype.suggestion import Request, Suggestion
from foretype.text.tokens import MAX_WORD, fold, typed_word

_GAIN_A_LETTER = T("LG", 0.15)
_LAST_LETTER_GAIN = T("LL", 0.9)
_SURPRISING = T("SUR", 1e-3)
_UNHEARD_OF = T("UNH", 1e-5)
_MISPLACED_MARK = 0.05
_FILL_SHORTLIST = 250
_FILL_PHRASES = 20
_PHRASE_IN_A_GAP = 0.3


def suggest(knowledge: Knowledge, request: Request) -> list[Suggestion]:
    typed = typed_word(request.before)
    outlook = knowledge.outlook(request.before[: len(request.before) - len(typed)])
    following = gaps.following_tokens(request.after) if request.after else []
    size = max(SHORTLIST, request.count + len(request.hidden) + 5) + 8 * bool(following)
    seen = _leaders(knowledge, outlook, typed[:-1])[: request.count - int(T("SEENM", 1))] if typed else []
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
        options = whole + words + (phrases.likely(words, seen) if wanted else [])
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


def word_options(
    knowledge: Knowledge, outlook: Outlook, typed: str, size: int, *, doubted: bool = False
) -> list[Option]:
    """The words that the writer may mean, best first, cased as they would be written."""
    shortlist = knowledge.ranking.shortlist(outlook, typed, size)
    ranked, mass = knowledge.ranking.ranked(shortlist), shortlist.mass
    forms, opens = knowledge.vocabulary.forms, outlook.place.opens
    key, lowered = fold(typed), typed.lower().replace("’", "'")
    if key != lowered:  # a typed apostrophe or accent must be in the word, or it is an error
        exact = [pair for pair in ranked if forms[pair[1]].lower().startswith(lowered)]
        ranked, mass = exact or ranked, mass * (1 if exact else _MISPLACED_MARK)
    if outlook.reading and len(key) >= T("OOVL", 3) and mass < _UNHEARD_OF and not doubted:
        chance, word = outlook.reading.spell_out(typed) or (0, "")
        if chance and word.lower() not in (forms[number].lower() for _, number in ranked):
            number = (knowledge.vocabulary.opener_id if opens else knowledge.vocabulary.id_of)(word)
            ranked = [(p * mass / (mass + chance), n) for p, n in [*ranked, (chance / (mass or 1), number)]] if mass else [(1, number)]
            mass += chance
    meant: list[tuple[float, int]] = []
    if doubted or _may_be_misspelt(knowledge, key, mass):
        meant = knowledge.speller.meant(key, shortlist.vector, knowledge.taken.slips)
    total = mass + sum(chance for chance, _ in meant) or 1
    found: dict[str, Option] = {}
    for pairs, scale in ((ranked, mass / total), (meant, 1 / total)):
        for chance, number in pairs:
            form = forms[number]
            if twin := found.get(form.lower()):
                twin.probability += chance * scale
            elif knowledge.permitted(form, len(typed) if pairs is ranked else 0):
                text = as_offered(form, typed, opens)
                option = Option(text, chance * scale, _gain(text, typed), (number,))
                option.growth = pairs is ranked
                found[form.lower()] = option
    options = list(found.values())
    options += shortcuts.initials(
        knowledge.mixture, knowledge.memory.reader, knowledge.permitted, typed, opens, total
    )
    options.sort(key=lambda option: -option.probability)
    outlook.leaders[typed] = [option.ids for option in options if option.gain]
    return options


def _leaders(knowledge: Knowledge, outlook: Outlook, typed: str) -> list[tuple[int, ...]]:
    # The neural model builds on its work for each shorter prefix, as if they had been typed.
    for length in range(0 if outlook.reading and len(typed) < MAX_WORD else len(typed), len(typed) + 1):
        if typed[:length] not in outlook.leaders:
            word_options(knowledge, outlook, typed[:length], SHORTLIST)
    return outlook.leaders[typed]


def _may_be_misspelt(knowledge: Knowledge, key: str, mass: float) -> bool:
    """Looking for errors is slow, and pointless while the letters start a likely word."""
    if len(key) < 2 or mass > (_SURPRISING if len(key) > 2 else _SURPRISING / 100):
        return False
    return knowledge.settings.spelling_tolerance and "spelling" not in knowledge.without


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
