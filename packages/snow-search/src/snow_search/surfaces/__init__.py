"""The ways in: the tool, the command and `/recall`. Each only calls `Recall`."""
