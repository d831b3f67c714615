"""Matches between people, with clocks and challenges.

duel   what one board holds: a match, or the two matches of a rated pair
seat   0 for the host, who typed /play, and 1 for the guest or the bot
turn   a number that grows with every move of a duel; a click carries the one that it saw
"""
