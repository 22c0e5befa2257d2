"""Recall everything Hermes Agent knows from one plain question."""
