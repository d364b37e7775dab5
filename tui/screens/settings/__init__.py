"""The settings screen: every setting in plain words, so that nobody has to edit a file."""

from tui.screens.settings.screen import SettingsScreen

__all__ = ["SettingsScreen"]
