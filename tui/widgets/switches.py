"""Turns keys into switch presses, and gives every dialog a board so that none is a trap."""

from typing import Any, TypeVar

from textual import events
from textual.app import App
from textual.keys import _character_to_key, key_to_character
from textual.screen import ModalScreen, Screen
from textual.widgets import Input, OptionList

from foretype.scanning.board import SPEAK, URGENT, Board, with_urgent
from foretype.scanning.cues import cue
from foretype.scanning.scanner import Cell, Rows
from foretype.session.keyboard import Keyboard
from foretype.settings import Settings
from foretype.settings.switch_keys import switch_key, switches_of
from foretype.speech.speaker import Speaker
from tui.actions import WORD_MOVES
from tui.terminal.key_decoder import AFTER_ESCAPE
from tui.textual_fixes.terminal import key_event
from tui.widgets.alarm import Alarm
from tui.widgets.dialogs import Ask, PressKey, key_label
from tui.widgets.scan_board import ScanBoard

Result = TypeVar("Result")
_MOVES = ("down", "up", "enter", "escape")
_CHORD = ("ctrl+", "alt+")
_IN_A_FIELD = WORD_MOVES | {"alt+backspace": "ctrl+w"}


def _key_cell(key: str, label: str = "") -> Cell:
    return Cell(label or key_label(key), "key", key)


def _key_name(written: str) -> str:
    return _character_to_key(written) if len(written) == 1 else switch_key(written)


class DialogBoard(ScanBoard):
    """Offers the keys of the screen that it is on, and presses the chosen one."""

    DEFAULT_CSS = "DialogBoard { dock: bottom; }"

    def rows(self) -> Rows:
        screen = self.screen
        if isinstance(screen, Alarm):
            return with_urgent([[_key_cell(*choice)] for choice in screen.choices])
        if isinstance(screen, Ask | PressKey):
            choices = (*getattr(screen, "choices", ()), ("escape", "Cancel"))
            return with_urgent([[_key_cell(*choice)] for choice in choices])
        moves = [_key_cell(key) for key in _MOVES]
        hints = getattr(screen, "hints", ())
        own = [_key_cell(*hint) for hint in hints if hint[0] not in _MOVES]
        if isinstance(screen.focused, Input):
            others = [cell for cell in own if len(cell.value) > 1]
            return self.board.rows_for_a_field([*moves[2:], *moves[:2], *others])
        further = [_key_cell(key) for key in ("left", "right", "tab") if key not in dict(hints)]
        pages = [_key_cell("pagedown", "Page ↓"), _key_cell("pageup", "Page ↑")]
        return with_urgent([moves, own, further + pages])

    def introduction(self) -> list[str]:
        screen, names = self.screen, ("heading", "question", "request", "text")
        parts = [getattr(screen, name, "") for name in names]
        for options in () if isinstance(screen, Ask) else screen.query(OptionList):
            if option := options.highlighted_option:
                parts.append(str(option.prompt))
        return [part for part in parts if part and isinstance(part, str)]

    def on_mount(self) -> None:
        self.watch(self.screen, "focused", self.restart)
        for options in self.screen.query(OptionList) if self.settings.scan_aloud else ():
            self.watch(options, "highlighted", self.restart, init=False)

    def _catch_up(self, offered: Rows) -> None:
        """A key may change which keys the screen has."""
        if self.rows() != offered:
            self.restart()

    def on_scan_board_chosen(self, event: ScanBoard.Chosen) -> None:
        event.stop()
        cell = event.cell
        if cell == SPEAK and isinstance(field := self.screen.focused, Input):
            self.say(field.value)
            self.restart()
        elif cell.kind != "board" and isinstance(self.app, SwitchApp):
            key = _key_name(cell.value)
            self.app.call_next(self.app.send_key, key)
            self.call_after_refresh(self._catch_up, self.rows())


class SwitchApp(App[Result]):
    """An app that can be worked with one or two switches, on any of its screens."""

    _after_keyboard = False
    _switch_settings = Settings()
    _carer_present = False
    """A chord or a click opened this dialog, so whoever did it can use the keyboard."""
    _own_speaker: Speaker | None = None

    def use_switches(self, settings: Settings, speaker: Speaker | None = None) -> None:
        """An app with no `speaker` is given one, for the urgent cells."""
        if not speaker:
            speaker = self._own_speaker = self._own_speaker or Speaker(settings, lambda _: None)
        elif settings.scanning != "off":
            cells = [cell for row in Board(settings).rows((), "", lambda _: {}) for cell in row]
            cues = [cue([cell]) for cell in cells if settings.scan_aloud]
            speaker.prepare([*(cell.value for cell in URGENT), *cues])
        self._switch_settings, self._speaker = settings, speaker
        self._switch_keyboard = Keyboard()
        self.screen_change_signal.unsubscribe(self)
        self.screen_change_signal.subscribe(self, self._screen_changed)

    def on_scan_board_called_for_help(self) -> None:
        if not any(isinstance(screen, Alarm) for screen in self.screen_stack):
            self.push_screen(Alarm(self._speaker))

    def on_unmount(self) -> None:
        if self._own_speaker:
            self._own_speaker.close()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.MouseDown):
            self._carer_present = True
        if isinstance(event, events.Key) and not event.is_forwarded:
            for press in self._stands_for(event) or [event]:
                if not self._take_switch(press):
                    await super().on_event(press)
        else:
            await super().on_event(event)

    async def send_key(self, key: str) -> None:
        """Act as if `key` had been pressed on a keyboard, even if it is a switch's key."""
        character = key_to_character(key)
        printable = character if character and character.isprintable() else None
        await super().on_event(events.Key(key, printable))

    def _stands_for(self, event: events.Key) -> list[events.Key]:
        """The keys that take this one's place, or none: an Esc sent with a key may be Alt."""
        key, switches = event.key, switches_of(self._switch_settings)
        second = key.removeprefix(AFTER_ESCAPE)
        chord = key if second == key else f"alt+{second}"
        if chord in switches or isinstance(self.screen, PressKey):
            keys = [chord]
        elif second != key and "escape" in switches:
            keys = ["escape", second]
        else:
            keys = self._presses(key, chord)
        presses = [] if keys == [key] else [key_event(each) for each in keys]
        for press in presses:
            press.time = event.time  # the repeat filter goes by when a key arrived
        return presses

    def _presses(self, key: str, chord: str) -> list[str]:
        if chord in _IN_A_FIELD and isinstance(self.focused, Input):
            return [_IN_A_FIELD[chord]]
        return [key] if key == chord else ["escape", key.removeprefix(AFTER_ESCAPE)]

    def _board(self) -> ScanBoard | None:
        boards = self.screen.query(ScanBoard)
        return next((board for board in boards if not board.has_class("preview")), None)

    def _take_switch(self, event: events.Key) -> bool:
        settings = self._switch_settings
        if settings.scanning == "off":
            return False
        select, *step = map(_key_name, switches_of(settings))
        stepping = event.key in step
        is_chord = event.key.startswith(_CHORD)
        is_switch = stepping or event.key == select or (select == "any" and not is_chord)
        if not isinstance(self.screen, ModalScreen):
            self._carer_present = is_chord and not is_switch
        else:  # an Enter, or a space in a field, that follows a keyboard's key is that keyboard's
            is_typed = event.key == "enter" or isinstance(self.focused, Input)
            was_keyboard, self._after_keyboard = self._after_keyboard, not is_switch
            is_switch &= not (was_keyboard and is_typed and select != "any")
        board = self._board()
        if not is_switch or not board:
            return False
        self._carer_present = False
        if not self._switch_keyboard.is_repeat(event.key, event.time, settings.repeat_filter_ms):
            board.press(stepping=stepping)
        return True

    def _screen_changed(self, _: Screen[Any]) -> None:
        screen, settings = self.screen, self._switch_settings
        self._after_keyboard = False
        if settings.scanning == "off":
            return
        if board := self._board():
            board.wake()
        elif isinstance(screen, ModalScreen) and not self._carer_present:
            board = DialogBoard(settings, self._speaker)
            board.resting = isinstance(screen, Alarm)  # the light must not come to Stop unasked
            screen.mount(board)
