"""Taking suggestions, and choosing how they are offered."""

from foretype.neural.install import installed
from foretype.settings import SPECS
from tui.editor.commands.base import CommandGroup


class Suggestions(CommandGroup):
    _installing = False

    def accept(self) -> None:
        self.session.tab()

    def next_word(self) -> None:
        self.session.accept(word_only=True)

    def more(self) -> None:
        self.session.more()

    def next_doubtful(self) -> None:
        if not self.session.next_doubtful():
            self.say("No word looks misspelt.")

    def next_blank(self) -> None:
        if not self.session.next_blank():
            self.say("There is no blank. Type ___ where a word is missing, and fill it later.")

    def predict_when(self) -> None:
        said = {
            "always": "Suggestions come after every key.",
            "pause": "Suggestions come when you pause.",
            "demand": f"Suggestions come when you ask with {self.key('more')}.",
        }
        self.say(said[self._next_choice("predict")])

    def layout(self) -> None:
        self._next_choice("layout")

    def theme(self) -> None:
        self._next_choice("theme")

    async def install_model(self) -> None:
        from foretype.neural.background import install_in_background

        if self._installing or installed():
            self.say(f"The neural model is {'on its way' if self._installing else 'installed'}.")
            return
        self._installing = True
        self.app.end_welcome()
        self.app.view.show_progress("Starting", 0)
        try:
            await install_in_background(self.app.view.show_progress)
        finally:
            self._installing = False
            self.app.view.show_progress("", 0)
        if self.desk.settings.neural:
            self.desk.engine.load_neural()
            self.say("The neural model is installed, and joins in now.")
        else:
            self.say("The neural model is installed, but it is switched off.")

    def _next_choice(self, setting: str) -> str:
        choices = SPECS[setting].choices
        choice = choices[(choices.index(getattr(self.desk.settings, setting)) + 1) % len(choices)]
        self.desk.change_settings(**{setting: choice})
        self.app.apply_settings()
        return choice
