"""Numbers and positions as people type them."""
