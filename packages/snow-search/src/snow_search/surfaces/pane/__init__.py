"""What the Recall pane asks for, and the JSON that it gets. `api.py` gives each a route."""
