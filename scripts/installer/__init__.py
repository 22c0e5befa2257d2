"""What `scripts/install` runs. Needs only the standard library."""
