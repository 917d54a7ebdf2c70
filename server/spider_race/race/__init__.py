"""The rules of a race. Pure: time and chance are passed in."""
