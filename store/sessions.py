"""Every query on the log of sessions."""

import json
from typing import Any

from store.profile import Profile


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
