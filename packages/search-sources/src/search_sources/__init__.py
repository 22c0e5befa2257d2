"""See every page behind a Hermes Agent reply, cited first."""
