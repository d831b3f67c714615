"""Solves two-player number games."""
