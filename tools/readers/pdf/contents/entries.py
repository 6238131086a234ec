"""What a table of contents lists, whichever engine read it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entry:
    """One listed heading with the headings above it. `page` is the number as printed: "12", "iv", "특약-3" or ""."""

    level_1: str = ""
    level_2: str = ""
    level_3: str = ""
    kwan: str = ""
    jo: str = ""
    page: str = ""

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(name for name in (self.level_1, self.level_2, self.level_3, self.kwan, self.jo) if name)

    @property
    def title(self) -> str:
        return self.path[-1] if self.path else ""
