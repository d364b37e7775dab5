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
from foretype.neural.runtime import LanguageModel

model = LanguageModel()
print(model.vocabulary[model.run(model.encode("Thank you very"))[()].argmax()].strip())
print("huggingface_hub" in sys.modules)
"""


def test_predicting_uses_no_network_and_no_telemetry(installed_model, tmp_path):
    # ONNX Runtime's uploader is native, out of the audit hook's sight. When it is on, it starts
    # by writing a device id and a queue of events under the home folder.
    home = tmp_path / "empty"
    home.mkdir()
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    environment |= {"HOME": str(home), "XDG_CACHE_HOME": str(home)}
    output = subprocess.check_output([sys.executable, "-c", WATCHED], env=environment, text=True)
    assert output.split() == ["much", "False"]
    assert list(home.iterdir()) == []
