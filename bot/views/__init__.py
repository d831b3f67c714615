"""A value in, a message out."""
