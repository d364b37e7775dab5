"""Serves Presage or Onboard, as Debian installs them, by the protocol of `foretype serve`.

Usage: /usr/bin/python3 benchmarks/peer_server.py Presage|Onboard
"""

import ctypes
import json
import os
import re
import sys
import tempfile

CONTEXT = 300  # characters; both predict from the last few words


class Presage:
    """Its installed settings, but it learns only when told to: a list then costs no write."""

    def __init__(self):
        self._library = ctypes.CDLL("libpresage.so.1")
        self._before, self._after = (ctypes.create_string_buffer(4 * CONTEXT + 1) for _ in "ab")
        stream = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
        self._stream = stream(lambda address: address)  # hands back the buffer that it is given
        self._presage = ctypes.c_void_p()
        streams = (self._stream, self._before, self._stream, self._after)
        self._library.presage_new(*streams, ctypes.byref(self._presage))
        self._set("ContextTracker.ONLINE_LEARNING", "no")
        self._count = None

    def learn(self, text):
        self._library.presage_learn(self._presage, f"{text} ".encode())

    def suggest(self, text, count):
        if count != self._count:
            self._count = count
            self._set("Selector.SUGGESTIONS", count)
        self._before.value = text[-CONTEXT:].encode()
        found = ctypes.POINTER(ctypes.c_char_p)()
        if self._library.presage_predict(self._presage, ctypes.byref(found)):
            raise OSError("Presage could not predict")
        words = [word.decode(errors="replace") for word in iter(iter(found).__next__, None)]
        self._library.presage_free_string_array(found)
        stem = re.search(r"(?:\w+')?(?=\w*\Z)", text[-CONTEXT:])[0]  # it splits "don't" in two
        return [stem + word for word in words]

    def _set(self, name, value):
        setting = (f"Presage.{name}".encode(), str(value).encode())
        if self._library.presage_config_set(self._presage, *setting):
            raise OSError(f"Presage refused the setting {name}")


class Onboard:
    """Its English model, under a model of what was learnt and one of the present document."""

    def __init__(self):
        sys.path.append("/usr/lib/python3/dist-packages/Onboard")
        import pypredict

        self._library = pypredict
        english, self._document = pypredict.DynamicModel(), pypredict.DynamicModel()
        english.load("/usr/share/onboard/models/en_US.lm")
        self._learnt = pypredict.CachedDynamicModel()
        # The values that Onboard's own word engine sets.
        self._learnt.recency_smoothing = "jelinek-mercer"
        self._learnt.recency_lambdas = [0.404, 0.831, 0.444]
        self._learnt.recency_ratio, self._learnt.recency_halflife = 0.811, 96
        self._models = [english, self._learnt, self._document]
        for model in self._models:
            model.smoothing = "abs-disc"
        self._merged = pypredict.overlay(self._models)
        self._read = ""

    def learn(self, text):
        self._learnt.learn_tokens(self._library.tokenize_text(text)[0])

    def suggest(self, text, count):
        finished = text[: text.rfind(" ") + 1]
        if finished != self._read:
            self._read = finished
            self._document.clear()
            self._document.learn_tokens(self._library.tokenize_text(finished)[0])
        context = self._library.tokenize_context(text[-CONTEXT:])[0] or [""]
        flags = self._library.LanguageModel
        opens_sentence = len(context) < 2 or context[-2] == "<s>"
        options = flags.CASE_INSENSITIVE if opens_sentence else flags.CASE_INSENSITIVE_SMART
        words = self._merged.predict(context, 2 * count, options=options)
        return [word for word in words if not word.startswith("<")][:count]


def serve(name):
    try:
        peer = {"Presage": Presage, "Onboard": Onboard}[name]()
    except (OSError, ImportError) as error:
        print(json.dumps({"error": f"Is it installed? {error}"}), flush=True)
        sys.stdin.read()
        return
    for request in map(json.loads, sys.stdin):
        if request["op"] == "learn":
            peer.learn(request["text"])
            reply = {"ok": True}
        else:
            reply = {"suggestions": peer.suggest(request["text"], request["n"])}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["HOME"]:  # Presage keeps its files there
        serve(sys.argv[1])
