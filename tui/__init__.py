"""All that a person touches: the commands, editor, line mode, bar and language server."""
