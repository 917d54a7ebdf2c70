"""What a process runs for spectators. `live/audience.py` joins it to a room."""
