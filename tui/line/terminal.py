"""The terminal that the prompt is drawn on, which need not be standard output."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self, TextIO

from foretype.errors import ForetypeError
from foretype.text.display import printable_lines
from foretype.users import User, all_users

_STD_OUTPUT_HANDLE = -11


def _is_screen(stream: TextIO) -> bool:
    with suppress(OSError):  # not `isatty`, which on Windows is true of NUL
        os.get_terminal_size(stream.fileno())
        return True
    return False


def _open_screen() -> TextIO:
    """It stays open until the program ends."""
    if sys.platform == "win32":
        device = "CONOUT$"
    else:
        device = os.ttyname(sys.stdin.fileno())
    return Path(device).open("w", encoding="utf-8")


class Terminal:
    def __init__(self, screen: TextIO) -> None:
        self.screen = screen

    @classmethod
    def open(cls) -> Self:
        if not (sys.stdin and sys.stdin.isatty()):
            raise ForetypeError(
                "The line mode reads keys, so standard input must be a terminal. "
                "For piped text use 'foretype learn -' or 'foretype serve'."
            )
        try:
            screen = next(filter(_is_screen, (sys.stdout, sys.stderr)), None) or _open_screen()
        except OSError as error:
            raise ForetypeError(f"Cannot draw on the terminal: {error.strerror}.") from error
        if sys.platform == "win32":
            import ctypes
            import msvcrt

            # prompt_toolkit measures and draws on this handle. `sys.stdout` keeps its own.
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(screen.fileno()))
            ctypes.windll.kernel32.SetStdHandle(_STD_OUTPUT_HANDLE, handle)
        return cls(screen)

    def start_line(self) -> None:
        """Go to the start of an empty line. A line's worth of spaces wraps only from mid-line."""
        with suppress(OSError):
            columns = os.get_terminal_size(self.screen.fileno()).columns
            print(" " * columns, end="\r", file=self.screen, flush=True)

    def tell(self, text: str, end: str = "\n") -> None:
        with suppress(OSError):  # the terminal may have been closed
            shown = printable_lines(text)
            print(shown, end=end, file=self.screen, flush=True)

    def deliver(self, message: str) -> None:
        """Show a finished message, and hand it to whatever reads standard output."""
        self.tell(message)
        if self.screen is not sys.stdout:
            try:
                print(message, flush=True)
            except OSError as error:
                raise ForetypeError(f"Cannot write the message: {error.strerror}.") from error

    def choose_user(self, name: str | None) -> User:
        """The named user. If none is named and there are several, ask."""
        users = all_users()
        if name is not None or len(users) < 2:
            return User.named(name)
        numbered = {str(number): user for number, user in enumerate(users, 1)}
        answers = {user.name.casefold(): user for user in users} | numbered
        self.tell("\n".join(f"{number}  {user.name}" for number, user in numbered.items()))
        while True:
            self.tell("Who is typing? Give a number or a name, then Enter: ", end="")
            if not (answer := sys.stdin.buffer.readline()):
                raise ForetypeError("Nobody was chosen. Name a user with --user.")
            if user := answers.get(answer.decode(errors="replace").strip().casefold()):
                return user
