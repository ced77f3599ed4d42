"""Which terms a passage needs, so that the page defines each where it is first used."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass
class Glossary:
    """Ask it about the passages in the order of the page."""

    definitions: Mapping[str, str]
    defined: set[str] = field(default_factory=set)

    def used(self, *texts: str) -> list[str]:
        """The terms in `texts`, in the glossary's order."""
        text = " ".join(texts)
        return [term for term in self.definitions if _pattern(term).search(text)]

    def introduce(self, *texts: str) -> list[str]:
        """The terms in `texts`, or in their definitions, that no earlier passage introduced."""
        new: set[str] = set()
        while found := set(self.used(*texts)) - self.defined - new:
            new |= found
            texts = tuple(self.definitions[term] for term in found)
        self.defined |= new
        return [term for term in self.definitions if term in new]

    def anchor(self, term: str) -> str:
        return f"term-{list(self.definitions).index(term) + 1}"


def _pattern(term: str) -> re.Pattern[str]:
    """A term such as "n, p" is two symbols, and "Λ(λ, s)" is known by its name."""
    names = term.partition("(")[0].strip().split(", ")
    return re.compile("|".join(_word(name) for name in names))


def _word(name: str) -> str:
    if not name[0].isascii():
        return re.escape(name)
    case = "(?i:" if len(name) > 3 else "(?:"
    return rf"(?<![A-Za-z']){case}{re.escape(name)}s?)(?![A-Za-z])"
