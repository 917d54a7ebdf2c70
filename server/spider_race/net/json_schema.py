"""JSON Schemas of our types, for people outside."""

import inspect
import re
from collections.abc import Iterable
from typing import Any

import msgspec


class Schemas:
    """Those of some types, and in `parts` those of the named types within them, which are referred to by `prefix`."""

    def __init__(self, types: Iterable[Any], prefix: str) -> None:
        types, self._prefix = list(types), prefix
        found, self.parts = msgspec.json.schema_components(types, ref_template=prefix + "{name}")
        self._found: dict[Any, dict[str, Any]] = dict(zip(types, found, strict=True))
        for part in self.parts.values():
            # The rest of a docstring speaks to those who read the server's code.
            if published := inspect.cleandoc(part.pop("description", "")).partition("For programs:")[2].strip():
                part["description"] = published

    def of(self, kind: Any) -> dict[str, Any]:
        return self._found[kind]

    def spelled_out(self, kind: type) -> dict[str, Any]:
        """A named type's own schema, without its name."""
        part = self.parts[self.of(kind)["$ref"].removeprefix(self._prefix)]
        return {key: value for key, value in part.items() if key != "title"}

    def used_by(self, value: object) -> dict[str, Any]:
        """The parts that it refers to, directly or through others."""
        used: dict[str, Any] = {}
        while names := set(re.findall(f'"{self._prefix}(.+?)"', msgspec.json.encode(value).decode())) - used.keys():
            used |= (value := {name: self.parts[name] for name in names})
        return dict(sorted(used.items()))
