"""Times `foretype with`: a key to its list, and CPU time under a flood."""

import subprocess
import time
from pathlib import Path

from benchmarks.terminal import Terminal
from benchmarks.workshop import FORETYPE, Workshop, heading, percentile, row, status_of

FLOODS = {
    "Nothing": "sleep 99",
    "`seq`": "seq 9999999999",
    "`yes`": "yes",
    "A counter on one line": "while :; do printf '\\r%s' $((n+=1)); sleep .002; done",
}
FLOOD_SECONDS = 4


class _WholeScreen(Terminal):
    def _picture(self) -> list[dict]:
        return [dict(line) for _, line in sorted(self._screen.buffer.items())]


def bar(shop: Workshop) -> None:
    """The bar under bash, without the neural model"""
    shell = ["env", "PS1=$ ", "HISTFILE=", "bash", "--norc"]
    user = shop.new_user(fit_to_pace=False)  # or these brisk keys would seldom get a list
    command = [*FORETYPE, "with", "--no-neural", "--user", user.name, *shell]
    with _WholeScreen(command, TMUX="", TMPDIR=str(shop.folder)) as terminal:
        terminal.see("F12 hide")
        terminal.rest(2)
        process, seconds = _bar_process(shop), []
        began = _cpu_seconds(process)
        for text in shop.corpus.unseen(shop.scaled(150)):
            keys = "".join(filter(str.isprintable, text))
            seconds += [stroke.seconds for stroke in terminal.type(keys, 0.08)]
            terminal.send("\x15")
            terminal.rest(0.1)
        heading("Keys", "Key to list, median ms", "95th percentile", "The bar's CPU, ms a key")
        figures = [percentile(seconds, 0.5), percentile(seconds, 0.95)]
        figures.append((_cpu_seconds(process) - began) / len(seconds))
        row(len(seconds), *(f"{1000 * figure:.1f}" for figure in figures))
        print()

        heading("Output", "The bar's CPU, % of a core")
        for name, flood in FLOODS.items():
            terminal.send(f"{flood}\r")
            began, end = _cpu_seconds(process), time.monotonic() + FLOOD_SECONDS
            while time.monotonic() < end:
                terminal._read(0.05)  # not emulated, which would hold the flood back
            row(name, f"{100 * (_cpu_seconds(process) - began) / FLOOD_SECONDS:.1f}")
            terminal.send("\x03")
            while terminal._read(0.5):
                pass
        terminal.send("exit\r")
        terminal.end()
    print()


def _bar_process(shop: Workshop) -> Path:
    """The parent of the private server's control client."""
    [socket] = shop.folder.glob("foretype-*/tmux")
    listing = ["list-clients", "-F", "#{?client_control_mode,#{client_pid},}"]
    client = int(subprocess.check_output(["tmux", "-S", socket, *listing]))
    return Path("/proc", status_of(client).partition("PPid:")[2].split()[0])


def _cpu_seconds(process: Path) -> float:
    return sum(int(path.read_text().split()[0]) for path in process.glob("task/*/schedstat")) / 1e9
