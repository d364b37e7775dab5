"""Measures prediction by typing texts through the real typing session."""
