"""Other programs that the server fetches, starts and looks after: Redis and Caddy."""
