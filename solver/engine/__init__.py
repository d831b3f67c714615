"""Tables, searches and patterns, and the choice among them."""
