"""Fits the mixture's networks on writers that its base model has not seen."""
