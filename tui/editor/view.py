"""The editor's widgets, and drawing the workspace on them."""

from foretype.formats.genres import has_git_comments
from foretype.text.display import counted
from foretype.workspace.workspace import Workspace
from tui.actions import Keymap
from tui.editor import welcome
from tui.widgets.page import TextPage
from tui.widgets.scan_board import ScanBoard
from tui.widgets.status_line import Notices, StatusLine
from tui.widgets.suggestion_bar import SuggestionBar

ROOMY_HEIGHT = 16
_WELCOME_KEYS = 150


class View:
    """Also holds the state that only a screen has: the keymap, selecting, and the welcome."""

    def __init__(self, workspace: Workspace, page: TextPage) -> None:
        self._workspace, self._session, self.page = workspace, workspace.session, page
        self.keymap = Keymap(workspace.settings)
        self.bar, self.notices, self.status = SuggestionBar(), Notices(), StatusLine()
        self.board: ScanBoard | None = None
        self.selecting = False
        """The cursor keys select, as they do with Shift."""
        self._progress = ""
        self._is_welcoming = False
        self._words_at_start = 0

    @property
    def word_count(self) -> int:
        return self._words_at_start + self._session.word_gain

    def apply_settings(self) -> None:
        settings, page = self._workspace.settings, self.page
        self.end_welcome()
        self.keymap.bind(settings)
        page.cursor_blink = settings.cursor_blink
        if self.board:
            self.board.remove()
        scanning = settings.scanning != "off"
        self.board = ScanBoard(settings, self._workspace.speaker) if scanning else None
        if self.board:
            page.screen.mount(self.board, before=self.status)
        self.bar.display = not self.board
        self.bar.set_class(settings.list_position == "cursor", "-at-cursor")

    def begin_welcome(self) -> None:
        has_room = self.page.app.size.height >= ROOMY_HEIGHT
        greeting = welcome.welcome(self._workspace, self.keymap, has_room=has_room)
        self._is_welcoming = bool(greeting)
        self.notices.stand(greeting)

    def end_welcome(self) -> None:
        if self._is_welcoming:
            self._is_welcoming = False
            self.notices.stand("")
            self.keymap.bind(self._workspace.settings)

    def present_text(self) -> None:
        """Call when a text has been opened."""
        draft = self._workspace.draft
        self._words_at_start = sum(len(line.split()) for line in draft.document.text.split("\n"))
        self.page.has_git_comments = has_git_comments(draft.name)
        if draft.is_scratch:
            self.page.select(len(draft.document.text), len(draft.document.text))
        if notice := welcome.about_text(self._workspace, self.keymap):
            self.notices.say(notice)

    def show_progress(self, stage: str, fraction: float) -> None:
        self._progress = f"{stage} {fraction:.0%}" if stage else ""
        self.draw_status()

    def draw(self) -> None:
        session = self._session
        self.draw_text()
        if self.board:
            self.board.show(session.slots, session.cursor.before, session.predictor.next_letters)
        else:
            self.bar.show(session, self.keymap)
            self.place_bar()
        self.draw_status()

    def draw_text(self) -> None:
        ghost = "" if self.board else self._session.ghost
        if ghost != self.page.ghost:
            self.page.ghost = ghost
            self.page.refresh_changed_rows()

    def draw_status(self) -> None:
        workspace, session, keyboard = self._workspace, self._session, self._session.keyboard
        draft, engine, predictor = workspace.draft, workspace.engine, session.predictor
        if session.tally.keys > _WELCOME_KEYS:
            self.end_welcome()
        states = {
            "Not backed up": not draft.is_backed_up,
            "Private": engine.private,
            "Not learning": not engine.private and (engine.paused or not draft.kind),
            "Shift": keyboard.shift == "once",
            "CAPS": keyboard.shift == "lock",
            "Text key": keyboard.literal,
            "Selecting": self.selecting,
            self._progress: bool(self._progress),
        }
        saved = f"{session.tally.savings:z.0f}% saved"
        facts = [workspace.user.name[:20], saved, counted(self.word_count, "word")]
        if predictor.topic:
            facts.append(
                f"{'pinned' if predictor.pinned_topic else 'topic'}: {predictor.topic[:20]}"
            )
        hints = [f"{self.keymap.label('menu')} Menu", f"{self.keymap.label('help')} Help"]
        shown = [state for state, is_on in states.items() if is_on]
        self.status.show(draft.title + " •" * draft.is_edited, shown, facts, hints)
        self.draw_notices()

    def draw_notices(self) -> None:
        for text, is_problem in self._workspace.take_notices():
            if is_problem:
                self.notices.add_problem(text)
            else:
                self.notices.say(text)

    def place_bar(self) -> None:
        page, at_cursor = self.page, self.bar.has_class("-at-cursor") and not self.board
        page.keep_in_view_below(self.bar.rows(page.screen.size.width) if at_cursor else 0)
        lowest = page.region.bottom - page.rows_below_cursor
        y = max(min(page.cursor_screen_offset.y + 1, lowest), 0)
        self.bar.styles.offset = (0, y if at_cursor else 0)
