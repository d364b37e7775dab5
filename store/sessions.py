"""Every query on the log of sessions."""

import json
from collections import Counter
from datetime import date
from typing import Any, NamedTuple

from store.profile import Profile

SUMMED = (
    "keys",
    "keys_saved",
    "missed_keys",
    "switch_presses",
    "characters",
    "words",
    "corrections",
    "lists_shown",
    "active_seconds",
    "plain_letters",
    "plain_letter_seconds",
    "listed_letters",
    "listed_letter_seconds",
    "listed_suggestions",
    "selections",
    "selection_seconds",
)
TAKEN = ("taken_by_slot", "taken_by_length", "taken_by_predictor")

_DAY = "substr(started, 1, 10)"  # the writer's own calendar, not UTC's
_PERIODS = {
    "day": _DAY,
    "week": f"date({_DAY}, '-6 days', 'weekday 1')",  # its Monday
    "month": "substr(started, 1, 7)",
    "all": "''",
}
UNAIDED = ", unaided"
"""Ends the way of typing of a session in which suggestions were switched off."""
# Version 0.1 recorded no `one_finger`: its preset is known by the digits and the list's place.
_WAY = f"""CASE
    WHEN mode = 'scanning'
    THEN iif(json_extract(settings, '$.scanning') = 'two-switch', 'two switches', 'one switch')
    WHEN coalesce(
        json_extract(settings, '$.one_finger'),
        json_extract(settings, '$.accept_keys', '$.list_position') = '["digits","cursor"]'
    ) THEN 'one finger' ELSE 'keyboard'
END || iif(NOT lists_shown AND json_extract(settings, '$.predict') = 'demand', '{UNAIDED}', '')"""
_CHOSEN = f"""
    {_DAY} BETWEEN :since AND :until AND (:mode IS NULL OR mode = :mode)
    AND (:way IS NULL OR {_WAY} = :way)
    AND (:with_left_out OR NOT left_out)
"""


class SessionFilter(NamedTuple):
    """Both dates are included."""

    since: date = date.min
    until: date = date.max
    mode: str | None = None
    with_left_out: bool = False
    way: str | None = None

    @property
    def parameters(self) -> dict[str, Any]:
        return self._asdict() | {"since": str(self.since), "until": str(self.until)}


def save_session(profile: Profile, session_id: int | None, row: dict[str, Any]) -> int:
    """Add a session, or overwrite the figures of one that was added before. Returns its id."""
    values = [json.dumps(value) if isinstance(value, dict) else value for value in row.values()]
    with profile.write():
        [(saved_id,)] = profile.db.conn.execute(
            f"INSERT INTO sessions (id, {', '.join(row)}) VALUES (?{', ?' * len(row)})"
            f" ON CONFLICT DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in row)}"
            " RETURNING id",
            [session_id, *values],
        ).fetchall()
    return int(saved_id)


def set_left_out(profile: Profile, session_id: int, left_out: bool) -> bool:
    """Says whether there is such a session."""
    with profile.write():
        query = "UPDATE sessions SET left_out = ? WHERE id = ?"
        # As text, since an id that was typed may be too large for SQLite's integers.
        return bool(profile.db.conn.execute(query, [left_out, str(session_id)]).rowcount)


def latest_sessions(
    profile: Profile, chosen: SessionFilter, limit: int | None
) -> list[dict[str, Any]]:
    """Whole rows, newest first. The JSON columns stay text."""
    query = f"""
        SELECT *, {_WAY} AS way FROM sessions WHERE {_CHOSEN}
        ORDER BY started DESC, id DESC LIMIT :limit
    """
    return list(profile.db.query(query, chosen.parameters | {"limit": limit or -1}))


def sum_sessions(profile: Profile, chosen: SessionFilter, period: str) -> list[dict[str, Any]]:
    """The number of `sessions` and the SUMMED columns of each `label`, `mode` and `way`."""
    sums = ", ".join(f"sum({name}) AS {name}" for name in SUMMED)
    query = f"""
        SELECT {_PERIODS[period]} AS label, mode, {_WAY} AS way, count(*) AS sessions, {sums}
        FROM sessions WHERE {_CHOSEN} GROUP BY label, mode, way
    """
    return list(profile.db.query(query, chosen.parameters))


def sum_taken(profile: Profile, chosen: SessionFilter, column: str) -> Counter[str]:
    """The sum of one of the TAKEN columns."""
    query = (
        f"SELECT key, sum(value) FROM sessions, json_each({column}) WHERE {_CHOSEN} GROUP BY key"
    )
    return Counter(dict(profile.db.execute(query, chosen.parameters)))


def first_and_last_day(profile: Profile, chosen: SessionFilter) -> list[date]:
    """Empty if no session is chosen."""
    query = f"SELECT min({_DAY}), max({_DAY}) FROM sessions WHERE {_CHOSEN}"
    days = profile.db.execute(query, chosen.parameters).fetchone()
    return [date.fromisoformat(day) for day in days if day]


def letter_seconds(profile: Profile, mode: str) -> float:
    """The mean gap before a letter in the last five sessions; 0 with under 300 letters."""
    query = """
        SELECT total(plain_letter_seconds + listed_letter_seconds),
            total(plain_letters + listed_letters)
        FROM (SELECT * FROM sessions WHERE mode = ? AND NOT left_out ORDER BY id DESC LIMIT 5)"""
    [(seconds, letters)] = profile.rows(query, (mode,))
    return float(seconds / letters) if letters >= 300 else 0.0
