"""The fallback: candidates from Hermes's own full-text tables."""
