"""URLs, citations, result envelopes and a host adapter for Hermes search plugins."""
