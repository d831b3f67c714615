"""Number theory that the games and the rule language share."""
