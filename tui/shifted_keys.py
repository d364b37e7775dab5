"""What terminals send for Shift and a function key.

Both toolkits take these for F13 and up, which other terminals number differently, and Shift+F3
for a report of the cursor's position, which Foretype never asks for.
"""

_CODES = ["1;2P", "1;2Q", "1;2R", "1;2S", "15;2~", "17;2~", "18;2~", "19;2~", "20;2~", "21;2~"]
SHIFTED_KEYS = {f"\x1b[{code}": f"shift+f{number}" for number, code in enumerate(_CODES, 1)}
SHIFTED_KEYS["\x1b[13;2~"] = "shift+f3"
