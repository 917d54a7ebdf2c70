"""A message's words, from the page's catalogues."""

import re
from collections.abc import Mapping

from ...game.board import RUNS_TO_WIN
from ...own_site import OwnSite, languages


class Wording:
    def __init__(self, own: OwnSite, language: str) -> None:
        self.language = language
        self._locale = languages.locale_of(language) or languages.locale_of("en")
        self._texts = [own.texts[code] for code in (language, "en")]
        self.count("daily.players", 1)  # Babel reads its files at first use, which must not be in mid-race

    def text(self, *keys: str, **values: str) -> str:
        """The first of the keys that there is a text for."""
        words = next(texts[key] for texts in self._texts for key in keys if texts.get(key))
        return re.sub(r"\{\{(\w+)\}\}", lambda found: values.get(found[1], found[0]), words)

    def count(self, key: str, n: float) -> str:
        return self.text(*self._plurals(key, n), n=self.number(n))

    def filled(self, key: str, facts: Mapping[str, object]) -> str:
        """As a page words a notice: the fact `n` chooses among plural forms."""
        plurals = self._plurals(key, n) if isinstance(n := facts.get("n"), int) else ()
        return self.text(key, *plurals, **{name: str(fact) for name, fact in facts.items()})

    def _plurals(self, key: str, n: float) -> list[str]:
        assert self._locale is not None
        return [f"{key}_{form}" for form in (self._locale.plural_form(n), "other", "many")]

    def number(self, n: float) -> str:
        from babel.numbers import format_decimal

        return format_decimal(n, locale=self._locale)

    def outcome(self, runs: int, headway: int, ms: int) -> str:
        """A win's time, or else how far it came."""
        if runs < RUNS_TO_WIN:
            return self.filled("leaderboard.stopped", {"n": runs, "headway": headway})
        minutes, seconds = divmod(ms // 1000, 60)
        return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
