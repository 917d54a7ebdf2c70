"""Joins the pure rules to the store, for the players that this process holds."""
