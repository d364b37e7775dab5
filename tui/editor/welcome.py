"""What the editor says when it starts, and when it opens a text."""

from bisect import bisect_left
from contextlib import suppress
from pathlib import Path

from foretype.neural.install import DEFAULT_SIZE, SIZES, installed
from foretype.settings_file import ensure_settings_file
from store.errors import ForetypeError
from tui.actions import Keymap, key_docs
from tui.editor.desk import Desk

_MODEL_OFFER = (
    f"the neural model ({round(SIZES[DEFAULT_SIZE].download_mb, -1)} MB download): "
    "4 to 10 more keys saved in 100."
)


def welcome(desk: Desk, *, has_room: bool) -> str:
    """The first run's lines, and the offer of the neural model, which is made once."""
    lines = []
    with suppress(ForetypeError):  # a folder that cannot be written is reported by the store
        ensure_settings_file(desk.user, key_docs())
    settings = desk.settings
    could_use_model = has_room and settings.neural and desk.launch.method == "mixture"
    if offering := could_use_model and settings.offer_neural and not installed():
        desk.change_settings(offer_neural=False)
        desk.keymap = Keymap(settings, offering_model=True)
    label = desk.keymap.label
    if desk.is_first_run:
        if desk.memory.learning:
            lines.append(f"Your writing is learnt, and kept in {_from_home(desk.user.folder)}")
        ways = ": one finger, a switch, spelling help, speech." if has_room else "."
        lines.append(f"{label('settings')} opens the settings{ways}")
    if offering:
        key = label("install_model") or f"“Get neural model” under {label('palette')}"
        lines.append(f"{key} gets {_MODEL_OFFER}")
    return "\n".join(lines)


def present_text(desk: Desk) -> str:
    """Bring back unsaved text and place the cursor. Returns a notice, or ""."""
    text, saved = desk.text, desk.text.document.text
    notices = [text.document.notice]
    if text.is_scratch:
        desk.page.select(len(saved), len(saved))
    elif (recovered := text.recovered) is not None:
        # Replacing only the difference leaves the cursor where the writing stopped.
        head = _same_start(saved, recovered)
        tail = _same_start(saved[head:][::-1], recovered[head:][::-1])
        desk.session.replace(head, len(saved) - tail, recovered[head : len(recovered) - tail])
        notices.append(f"Your unsaved text is back. {desk.keymap.label('undo')} drops it.")
    desk.read_document()
    return " ".join(filter(None, notices))


def _same_start(one: str, other: str) -> int:
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])


def _from_home(folder: Path) -> str:
    with suppress(ValueError, RuntimeError):
        return str("~" / folder.relative_to(Path.home()))
    return str(folder)
