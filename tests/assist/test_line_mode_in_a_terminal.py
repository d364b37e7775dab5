"""The line mode as a real process, in a real pseudo-terminal."""

import json
import re
import shlex
import signal
import subprocess
import sys
import time

import pytest

from foretype.users import User

termios = pytest.importorskip("termios")
pexpect = pytest.importorskip("pexpect")

FORETYPE = [sys.executable, "-c", "from tui.cli.main import main; main()"]
LINE = shlex.join([*FORETYPE, "line", "--no-neural"])


def start(command, ready="menu"):
    child = pexpect.spawn("sh", ["-c", command], encoding="utf-8", timeout=60)
    child.expect(ready)
    return child


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def keys_recorded():
    report = subprocess.run([*FORETYPE, "stats", "--json"], capture_output=True, check=True).stdout
    return sum(session["keys"] for session in json.loads(report)["sessions"])


@pytest.mark.parametrize("errors", ["", "2>/dev/null"])
def test_once_gives_the_shell_the_message_and_nothing_else(errors):
    child = start(f'm=$({LINE} --once {errors}); echo "<$?|$m>"')
    child.send("Fix it tomorr\t\r")
    child.expect(r"<0\|Fix it tomorrow[a-z ]*>")


def test_once_gives_nothing_and_fails_when_it_is_cancelled():
    child = start(f'm=$({LINE} --once); echo "<$?|$m>"')
    child.send("half\x03")
    child.expect(r"<1\|>")


def test_input_that_is_no_terminal_is_refused_in_one_line():
    done = subprocess.run([*FORETYPE, "line"], input="hi\n", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "must be a terminal" in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert not User.named(None).exists()


@pytest.mark.parametrize("ending", ["SIGKILL", "SIGTERM", "SIGHUP", "closed terminal"])
def test_the_draft_and_the_figures_outlive_the_process(ending):
    child = start(f"exec {LINE}")
    child.send("half a thougq")
    child.expect("q(?!uit)")
    if ending == "SIGKILL":
        drafts = User.named(None).folder / "recovery"
        wait_until(lambda: any(path.read_text() for path in drafts.glob("*.txt")))
        wait_until(lambda: keys_recorded() == 13)
    if ending == "closed terminal":
        child.ptyproc.fileobj.close()
    else:
        child.kill(getattr(signal, ending))
    if ending in ("SIGTERM", "SIGHUP"):
        child.expect_exact("\x1b[?2004l")  # bracketed paste is off again
        child.expect(pexpect.EOF)
        assert termios.tcgetattr(child.child_fd)[3] & termios.ICANON
    wait_until(lambda: not child.isalive())
    assert keys_recorded() == 13

    child = start(f'echo "<$({LINE} --once)>"')
    child.send("\x7fht\r")
    child.expect("<half a thought>")


def test_with_several_users_it_asks_who_is_typing():
    for name in ("ada", "bo"):
        User(name).create()
    child = start(LINE, ready="Who is typing")
    child.sendline("7")
    child.expect("Who is typing")
    child.sendline("2")
    child.expect("menu")
    child.send("hello\r\x11")
    child.expect(pexpect.EOF)
    assert (User("ada").store_path.exists(), User("bo").store_path.exists()) == (False, True)


def test_the_plain_form_has_no_styling():
    child = start(f"{LINE} --plain")
    child.send("see tomorr")
    child.expect("tomorrow")
    assert set(re.findall(r"\x1b\[([\d;]*)m", child.before)) <= {"0"}
    child.send("\r\x11")
    child.expect("11 pressed")
