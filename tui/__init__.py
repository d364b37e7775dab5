"""All that a person touches: the command line, the editor and the line mode."""
