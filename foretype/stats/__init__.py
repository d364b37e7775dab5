"""What each session saved, in keys and in time."""

MODES = ("editor", "line", "scanning")
GROUPINGS = ("day", "week", "month", "user")
