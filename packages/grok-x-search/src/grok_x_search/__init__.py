"""X search for Hermes Agent through an xAI gateway, with validated citations."""
