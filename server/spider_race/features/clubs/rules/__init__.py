"""The rules of clubs. Pure."""
