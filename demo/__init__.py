"""A tour of the three plugins inside a real Hermes."""
