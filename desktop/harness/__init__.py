"""Runs the built plugin in the stand-in page, against the real hooks and routes."""
