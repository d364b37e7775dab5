"""Parts of speech: their codes, the tagger, and its training."""
