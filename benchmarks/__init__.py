"""Measures Foretype. `python -m benchmarks --help` says how."""
