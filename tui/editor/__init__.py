"""The full-screen editor. `run.edit` starts it."""

import os

# Textual reads this on import. With the kitty protocol a bare Shift arrives as a key, and text
# from input methods is lost in some terminals.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# At the usual 60, the new list waits up to two frames after its letter is drawn.
os.environ.setdefault("TEXTUAL_FPS", "500")
