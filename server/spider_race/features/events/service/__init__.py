"""Runs events.

An event lies in one shard of Redis and each attempt in its player's, so a large round has no hot key.

1. An attempt is *announced* in the event's shard, which is possible only while its round is open.
2. When the round closes, each announced attempt is *sealed*: barred, stopped or left to run on.
3. When none is left, the round is *over*. One write stores its points, the cut and when its deal is public.
"""
