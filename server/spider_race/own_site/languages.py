"""What Unicode's CLDR knows of a language: its own name, its direction, and how it counts."""

import contextlib
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ..game.refusal import Refusal

if TYPE_CHECKING:
    from babel import Locale

FORMS = ("zero", "one", "two", "few", "many", "other")

_CODE = re.compile(r"([a-z]{2,3})(-[a-z]{4})?(-[a-z]{2}|-[0-9]{3})?")


def clean_code(text: str) -> str | None:
    """As browsers write it: `pt_br` is `pt-BR`."""
    found = _CODE.fullmatch(text.strip().lower().replace("_", "-"))
    return found and found[1] + (found[2] or "").title() + (found[3] or "").upper()


def code_of(catalogue: Path) -> str:
    if catalogue.suffix.lower() == ".json" and (code := clean_code(catalogue.stem)):
        return code
    raise Refusal("bad_file", f"{catalogue} is not named for a language's code, as de.json and pt-BR.json are.")


def base(code: str) -> str:
    return code.partition("-")[0]


def locale_of(code: str) -> "Locale | None":
    from babel import Locale, UnknownLocaleError  # most sites never need it

    for known in (code, base(code)):
        with contextlib.suppress(UnknownLocaleError):
            return Locale.parse(known, sep="-")
    return None


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    direction: str = "ltr"
    plurals: tuple[str, ...] = ("one", "other")
    ordinals: tuple[str, ...] = ("other",)
    single: frozenset[str] = frozenset({"one"})  # plural forms that fit just one count, and so need not show it
    rare: frozenset[str] = frozenset()  # plural forms for fractions or millions alone, which Weblate leaves out

    @classmethod
    def of(cls, code: str) -> Self:
        """One that CLDR lacks counts as English does."""
        if locale := locale_of(code):
            name = (locale.get_display_name() if "-" in code else locale.get_language_name()) or code
            if "-" in code and not (locale.territory or locale.script):
                name += f" ({code.partition('-')[2]})"
            counts = Counter(map(locale.plural_form, range(200)))
            return cls(
                code,
                name[0].title() + name[1:],
                locale.text_direction,
                _in_order(locale.plural_form.tags),
                _in_order(locale.ordinal_form.tags),
                frozenset(form for form in ("zero", "one", "two") if counts[form] <= 1),
                frozenset(form for form in FORMS if not counts[form]),
            )
        return cls(code, code)


def _in_order(forms: frozenset[str]) -> tuple[str, ...]:
    return tuple(form for form in FORMS if form in forms or form == "other")
