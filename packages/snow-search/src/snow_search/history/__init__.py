"""Hermes's chat history: what it holds, who may see it, and how to search it."""
