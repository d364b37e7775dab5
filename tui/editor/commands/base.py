from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tui.editor.app import EditorApp


class CommandGroup:
    """A command that is a coroutine runs beside the typing, and may wait for dialogs."""

    def __init__(self, app: "EditorApp") -> None:
        self.app = app
        self.desk = app.desk
        self.session = app.desk.session
        self.page = app.desk.page
        self.ask = app.push_screen_wait
        self.say = app.notices.say

    def key(self, action: str) -> str:
        return self.desk.keymap.label(action)
