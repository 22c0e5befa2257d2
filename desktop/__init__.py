"""The Desktop half of search-sources, and the Python that tests and photographs it."""
