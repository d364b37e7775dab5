"""The questions that lead to a phrase of the bank: a category, then a phrase."""

from collections.abc import Generator, Sequence
from concurrent.futures import Future
from typing import Any

from foretype.learning import phrase_bank
from foretype.learning.blocklist import Blocklist
from foretype.learning.phrase_bank import QUICK, RECENT
from foretype.text.display import on_one_line
from foretype.text.tokens import REDACTED
from foretype.workspace.question import Question
from foretype.workspace.recovery import LINE_MODE, SCRATCH_PAGE
from foretype.workspace.workspace import Workspace
from store.library import recent_messages

_PAGE = 9
_RECENT_READ = 30
_LABEL = 110  # characters
_TITLE = "Phrase bank"
_BACK, _MORE, _OTHER_WAY = "b", "m", "w"


def choose_phrase(
    workspace: Workspace,
) -> Generator[Question | Future[Any], str | None, tuple[str, bool]]:
    """The phrase, or "" for none; and whether it is to be said rather than written."""
    profile, settings = workspace.engine.store.reader, workspace.settings
    bank = phrase_bank.by_category(profile, settings)
    names = [name for name, texts in bank.items() if texts or name == RECENT]
    is_other_way = False
    while isinstance(place := (yield from _choose("Which category?", names)), int):
        name = names[place]
        texts, blocklist = bank[name], Blocklist(profile)
        if name == RECENT:
            yield workspace.engine.store.settled()  # the last message may still be in the queue
            texts = texts + _recent(workspace)
        texts = [text for text in dict.fromkeys(texts) if name == QUICK or text not in blocklist]
        while True:
            says = (name == QUICK or phrase_bank.types_to_speak(settings)) != is_other_way
            question = f"{name}: {'say' if says else 'write'} which?"
            other = (_OTHER_WAY, "Write it instead" if says else "Say it instead")
            extras = [other] * bool(texts) + [(_BACK, "Categories")]
            answer = yield from _choose(question if texts else f"{name}: none yet.", texts, extras)
            if answer != _OTHER_WAY:
                break
            is_other_way = not is_other_way
        if answer != _BACK:
            return (texts[answer], says) if isinstance(answer, int) else ("", False)
    return "", False


def write_phrase(workspace: Workspace, phrase: str) -> None:
    """At the cursor, with spaces around it. As with a suggestion, it is not yet spoken."""
    session = workspace.session
    start, end = session.buffer.selected
    before, after = session.buffer.read(max(0, start - 1), start), session.buffer.read(end, end + 1)
    session.replace(start, end, " " * bool(before.strip()) + phrase + " " * after.isalnum())
    workspace.narrator.wrote(start, "")


def _recent(workspace: Workspace) -> list[str]:
    """Newest first. One with a part blanked out would not say what the writer said."""
    profile, draft = workspace.engine.store.reader, workspace.draft
    names = [LINE_MODE, SCRATCH_PAGE, *[draft.name] * (draft.kind == "document")]
    messages = reversed(recent_messages(profile, names, _RECENT_READ))
    return [text for text in dict.fromkeys(messages) if REDACTED not in text][:_PAGE]


def _choose(
    question: str, texts: Sequence[str], extras: Sequence[tuple[str, str]] = ()
) -> Generator[Question, str | None, int | str | None]:
    """The place of a text, the key of one of `extras`, or None.

    The first nine take one key. "More" leads to the rest, in nine groups if they do not fit.
    """
    shown, has_more = range(min(len(texts), _PAGE)), len(texts) > _PAGE
    while True:
        size = 1
        while size * _PAGE < len(shown):
            size *= _PAGE
        starts = enumerate(range(0, len(shown), size), 1)
        groups = {str(number): shown[start : start + size] for number, start in starts}
        choices = [(key, _label(texts, group)) for key, group in groups.items()]
        choices += [(_MORE, "More")] * has_more + list(extras)
        key = (yield Question(question, choices, _TITLE)) or ""
        if key == _MORE and has_more:
            shown = range(_PAGE, len(texts))
        elif key not in groups:
            return key if key in dict(extras) else None
        elif len(shown := groups[key]) == 1:
            return shown[0]
        has_more = False


def _label(texts: Sequence[str], group: range) -> str:
    if len(group) > 1:
        return f"{texts[group[0]][:15]} … {texts[group[-1]][:15]}".replace("\n", " ")
    text = on_one_line(texts[group[0]])
    return text if len(text) <= _LABEL else f"{text[:_LABEL]}…"
