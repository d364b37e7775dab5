"""All that is worked out once for a word, and used again for each of its letters."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from foretype.prediction.dialect import Dialect
from foretype.prediction.document import Place
from foretype.prediction.mixture import Setting
from foretype.prediction.successors import Vector

if TYPE_CHECKING:
    from foretype.prediction.reading import Reading


@dataclass
class Outlook:
    before: str
    """The text before the word, as the front end sent it."""
    place: Place
    setting: Setting
    dialect: Dialect
    reading: "Reading | None"
    """The neural model's view of this place. It may not be ready."""
    leaders: dict[str, list[tuple[int, ...]]] = field(default_factory=dict)
    """The ids of the best words for each run of letters that has been typed here."""

    @cached_property
    def blind_setting(self) -> Setting:
        """For judging the words after the cursor, which the document would predict from itself."""
        blind = self.setting.without | {"document", "recent", "taken"}
        return Setting(self.setting.mixture, self.place, blind)

    @cached_property
    def counted(self) -> Vector:
        """The probability of every id by the count-based predictors."""
        return self.dialect.respell(self.setting.forecast().vector())
