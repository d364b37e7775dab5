"""The headless engine: text rules, prediction, the typing session, learning, evaluation."""
