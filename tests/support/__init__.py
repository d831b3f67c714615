"""What the bot's tests and benchmarks share."""
