"""What the plugin says in a chat."""
