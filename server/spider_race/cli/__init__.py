"""The `spider-race` command."""
