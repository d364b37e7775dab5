"""The line mode: the typing session at an ordinary prompt."""
