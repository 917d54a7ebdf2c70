"""Clubs in Redis. All of one club lies in its shard."""
