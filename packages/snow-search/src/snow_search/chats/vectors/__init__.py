"""A history's vectors: what goes into them, and the messages that they find."""
