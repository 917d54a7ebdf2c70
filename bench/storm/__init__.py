"""The fault test: racers, servers and Redis on loopback, the faults, and the check of what was stored."""
