"""Context, predictors, mixture and selection: from the text so far to a list."""
