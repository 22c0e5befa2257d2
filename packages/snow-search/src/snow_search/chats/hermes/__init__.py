"""All that is known of Hermes's `state.db`: its tables, and what Hermes does to them."""
