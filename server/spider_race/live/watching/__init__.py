"""What a process runs for spectators. `audience.py` joins it to a room."""
