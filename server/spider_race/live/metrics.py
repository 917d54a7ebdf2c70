"""What the server counts."""

from prometheus_client import CollectorRegistry, Counter, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self._actions = Counter("spider_race_actions", "Actions stored and answered", registry=self.registry)
        self._refusals = Counter("spider_race_refusals", "Errors sent to clients", ["code"], registry=self.registry)
        self._redis = Histogram(
            "spider_race_redis_seconds", "Redis's time for a batch of actions", buckets=_SECONDS, registry=self.registry
        )
        self._answer = Histogram(
            "spider_race_answer_seconds", "The longest wait in each batch", buckets=_SECONDS, registry=self.registry
        )

    def batch(self, actions: int, redis_seconds: float, longest_wait: float) -> None:
        """Called for each batch, not each action, as it is on the hot path."""
        self._actions.inc(actions)
        self._redis.observe(redis_seconds)
        self._answer.observe(longest_wait)

    def refusal(self, code: str) -> None:
        self._refusals.labels(code).inc()
