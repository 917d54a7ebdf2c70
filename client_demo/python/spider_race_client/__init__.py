"""A client for Spider Race servers."""
