"""Finding patterns in tables, proving them, and checking claims."""
