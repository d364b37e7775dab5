"""Writes a letter with an installed `foretype`, in a terminal, far from the checkout.

Usage: python .ci/try_installed.py PATH_OF_THE_PROGRAM
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import pexpect

TAB, SAVE, QUIT = "\t", "\x13", "\x11"


def try_installed(program: str, folder: Path) -> None:
    environment = {"HOME": str(folder), "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
    editor = pexpect.spawn(program, ["letter.txt"], cwd=folder, env=environment, timeout=60)
    editor.expect_exact("letter.txt")
    editor.send("Dear Quenby, I will see you tomorr")
    editor.expect_exact("tomorrow")
    editor.send(f"{TAB}.{SAVE}{QUIT}")
    editor.expect(pexpect.EOF)
    editor.close()
    assert editor.exitstatus == 0, editor.before[-2000:]
    written = (folder / "letter.txt").read_text("utf-8")
    assert written.strip() == "Dear Quenby, I will see you tomorrow.", written

    def run(*arguments: str) -> str:
        command = [program, *arguments]
        return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")

    assert "Quenby" in run("suggest", "Dear Quen")
    assert "saved" in run("stats")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        try_installed(str(Path(sys.argv[1]).absolute()), Path(name))
    print("The installed editor wrote, saved and learnt a letter.")
