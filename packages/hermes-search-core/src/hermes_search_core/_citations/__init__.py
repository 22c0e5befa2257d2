"""Judge citations: which may be shown, and where the links of a reply came from."""
