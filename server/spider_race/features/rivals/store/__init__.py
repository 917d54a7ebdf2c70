"""Scores, blocks and who is online, in Redis."""
