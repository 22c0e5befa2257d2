"""A Tantivy index of what was said. It is only a cache: deleting it loses nothing."""
