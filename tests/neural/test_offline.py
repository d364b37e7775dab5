"""Once the model is installed, nothing reaches for the network or keeps usage records."""

import os
import subprocess
import sys

WATCHED = """
import sys

def report_network(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto", "socket.gethostbyname"):
        print("network:", event)

sys.addaudithook(report_network)
from tui.cli.main import main

sys.argv = ["foretype", "suggest", "Thank you very "]
try:
    main()
finally:
    print("loaded:", *(name for name in ("onnxruntime", "huggingface_hub") if name in sys.modules))
"""


def test_predicting_uses_no_network_and_no_telemetry(installed_model, tmp_path):
    # ONNX Runtime's uploader is native, out of the audit hook's sight. When it is on, it starts
    # by writing a device id and a queue of events under the home folder.
    home = tmp_path / "empty"
    home.mkdir()
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    environment |= {"HOME": str(home), "XDG_CACHE_HOME": str(home)}
    output = subprocess.check_output([sys.executable, "-c", WATCHED], env=environment, text=True)
    assert "much" in output
    assert "network:" not in output
    assert output.endswith("loaded: onnxruntime\n")
    assert list(home.iterdir()) == []
