"""Build what is released from the packages. Needs only the standard library."""
