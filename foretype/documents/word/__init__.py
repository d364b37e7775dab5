"""Carries edits of plain text back into a Word document.

`alignment` finds which words were there before, `rewriting` gives each new line its pieces,
`markup` and `elements` make the XML, `layout` puts it in place, and `format` packs the file.
"""
