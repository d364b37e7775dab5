import subprocess
import sys

import pytest

FAULTY = """
from foretype.prediction.predictor import Predictor
from tui.cli.main import main

def fail(engine, request):
    raise KeyError(request.before)

Predictor.suggest = fail
main()
"""


def test_a_fault_in_a_command_is_reported_without_the_users_text():
    command = [sys.executable, "-c", FAULTY, "suggest", "my diagnosis is"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert "KeyError" in result.stderr
    assert "diagnosis" not in result.stderr


HANGING_UP = """
import signal
from foretype.evaluation import bench
from tui.cli.main import main

def hang_up(user):
    signal.raise_signal(signal.SIGHUP)
    raise SystemExit("went on")

signal.signal(signal.SIGHUP, signal.{})
bench.open_bench = hang_up
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
@pytest.mark.parametrize(("handler", "ending"), [("SIG_DFL", "Aborted!"), ("SIG_IGN", "went on")])
def test_a_closed_terminal_unwinds_an_evaluation_unless_it_is_under_nohup(
    tmp_path, handler, ending
):
    (text := tmp_path / "text.txt").write_text("Tea please.")
    command = [sys.executable, "-c", HANGING_UP.format(handler), "evaluate", text]
    assert subprocess.run(command, capture_output=True, text=True).stderr.strip() == ending
