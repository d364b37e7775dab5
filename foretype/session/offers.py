"""The list on screen: when there is one, what is asked of the engine, and what is kept."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from foretype.session import slots
from foretype.session.context import Context
from foretype.settings import Settings
from foretype.suggestion import Request, Suggestion

if TYPE_CHECKING:
    from foretype.engine import Engine

PAUSE_MS = {"beginner": 300, "professional": 1000}
"""A beginner wants help at the first hesitation; a fast typist only on a real stop."""


class Offers:
    def __init__(self, settings: Settings, keeps_matching: bool) -> None:
        self.settings = settings
        self._keeps_matching = keeps_matching
        self.reset()

    def reset(self) -> None:
        self.slots = [""] * slots.slot_count(self.settings)
        self.ranked: list[str] = []
        """What the slots hold, best first."""
        self.context: Context | None = None
        """What the slots were filled for."""
        self.correcting: Context | None = None
        """The doubtful word that was jumped to."""
        self.filled: Context | None = None
        """A blank was just filled: its word is finished, though no space was added."""
        self.carried: tuple[Context, int, str] | None = None
        """The rest of a phrase whose first word was taken: where it fits, its slot and text."""
        self._asked_at: object = None
        self._paged: tuple[Context | None, frozenset[str]] = (None, frozenset())
        self._passed_over: frozenset[str] = frozenset()

    def pause_seconds(self, context: Context) -> float:
        if self.settings.predict != "pause" or self._asked_for(context):
            return 0
        pause = self.settings.pause
        return (PAUSE_MS[pause] if isinstance(pause, str) else pause) / 1000

    def wanted(self, context: Context) -> bool:
        if context.kind in ("code", "selection"):
            return False
        unasked = self.settings.predict != "demand" and context != self.filled
        return unasked or self._asked_for(context)

    def expected_now(self, context: Context) -> bool:
        """Whether the writer can count on a list, even if none has been drawn yet."""
        return self.wanted(context) and not self.pause_seconds(context)

    def ask(self, context: Context) -> None:
        """Show a list until this word ends, whatever the settings say."""
        self._asked_at = context.word_place

    def turn_page(self, context: Context) -> None:
        self._paged = (context, self._earlier_pages(context) | frozenset(self.ranked))
        self.ask(context)
        self.context = self.carried = None

    def request(self, context: Context) -> Request:
        by_length = self.settings.layout == "three-lists"
        count = len(self.slots) // (slots.LIST_COUNT if by_length else 1)
        hidden = self._earlier_pages(context) | self._hidden_as_passed(context)
        return Request(context.before, context.after, count, by_length, hidden)

    def special(self, engine: "Engine", context: Context) -> Sequence[Suggestion] | None:
        """The list, unless it is an ordinary prediction."""
        if not self.wanted(context):
            return []
        request = self.request(context)
        count = len(self.slots) + len(request.hidden)
        if context.kind == "blank":
            return engine.fill(context.before, context.after, count)
        if context == self.correcting:
            return engine.corrections(request._replace(count=count, by_length=False))
        return None

    async def special_soon(self, engine: "Engine", context: Context) -> Sequence[Suggestion] | None:
        """As `special`, but a blank waits for the neural model."""
        if context.kind != "blank":
            return self.special(engine, context)
        count = len(self.slots) + len(self.request(context).hidden)
        return await engine.fill_soon(context.before, context.after, count)

    def show(self, context: Context, suggestions: Sequence[Suggestion]) -> None:
        paged, count = self._earlier_pages(context), len(self.slots)
        ranked = [item.text for item in suggestions if item.text not in paged]
        earlier = self.slots if self._typed_on(context) else []
        if self.carried and self.carried[0] == context and self.wanted(context):
            _, slot, rest = self.carried
            ranked, earlier = list(dict.fromkeys([rest, *ranked])), [""] * slot + [rest]
        elif earlier and self._keeps_matching and not self.settings.hide_passed_over:
            ranked = slots.keep_matching(ranked, count, earlier, context.typed)
        self._passed_over = self._hidden_as_passed(context)
        if self.settings.layout == "three-lists" and context != self.correcting:
            self.slots = slots.arrange_by_length(ranked, count)
        else:
            self.slots = slots.arrange(ranked, count, earlier)
        self.ranked = [text for text in ranked if text in self.slots]
        self.context = context
        if paged and not self.ranked:  # past the last page: the next turn starts again
            self._paged = (None, frozenset())

    def hide(self) -> None:
        self.slots, self.ranked, self.context = [""] * len(self.slots), [], None

    def pick(self, slot: int | None, word_only: bool = False) -> int | None:
        """The slot that an accept key means, if it holds anything. None asks for the best."""
        if slot is not None:
            return slot if slot < len(self.slots) and self.slots[slot] else None
        phrases = [text for text in self.ranked if word_only and len(text.split()) > 1]
        return self.slots.index((phrases or self.ranked)[0]) if self.ranked else None

    def fits(self, slot: int | None, context: Context) -> bool:
        """Whether what was last drawn in `slot` can be taken now."""
        if self.context == context:
            return True
        if slot is None or not self.context or self.context.word_place != context.word_place:
            return False
        return slots.completes(self.slots[slot], context.typed)

    def _asked_for(self, context: Context) -> bool:
        return context.word_place == self._asked_at or context.kind == "blank"

    def _earlier_pages(self, context: Context) -> frozenset[str]:
        return self._paged[1] if self._paged[0] == context else frozenset()

    def _typed_on(self, context: Context) -> bool:
        """Whether the only change since the last list is more letters of the same word."""
        last = self.context
        if not last or last.word_place != context.word_place:
            return False
        return context.typed != last.typed and context.typed.startswith(last.typed)

    def _hidden_as_passed(self, context: Context) -> frozenset[str]:
        if self.settings.hide_passed_over and self._typed_on(context):
            return self._passed_over | frozenset(self.ranked)
        return self._passed_over if context == self.context else frozenset()
