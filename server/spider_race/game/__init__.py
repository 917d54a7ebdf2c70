"""The rules of Spider. Pure."""
