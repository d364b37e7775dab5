"""The table of sessions, as the profile's first migration creates it."""

CREATE_SESSIONS = """
    -- Counts and timings only: never the text, nor the keys themselves.
    CREATE TABLE sessions (
        id INTEGER PRIMARY KEY,
        started TEXT NOT NULL,  -- ISO 8601, in the writer's local time, with its offset
        mode TEXT NOT NULL,
        settings TEXT NOT NULL,  -- JSON object: those that bear on the figures
        left_out INTEGER NOT NULL DEFAULT 0,  -- 1: not part of any total
        keys INTEGER NOT NULL,
        keys_saved INTEGER NOT NULL,
        missed_keys INTEGER NOT NULL,
        switch_presses INTEGER NOT NULL,
        characters INTEGER NOT NULL,
        words INTEGER NOT NULL,
        corrections INTEGER NOT NULL,
        lists_shown INTEGER NOT NULL,
        active_seconds REAL NOT NULL,
        taken_by_slot TEXT NOT NULL,  -- these three: JSON objects of counts
        taken_by_length TEXT NOT NULL,
        taken_by_predictor TEXT NOT NULL,
        plain_letters INTEGER NOT NULL,  -- typed with no list on screen
        plain_letter_seconds REAL NOT NULL,
        listed_letters INTEGER NOT NULL,  -- typed with a list on screen
        listed_letter_seconds REAL NOT NULL,
        listed_suggestions INTEGER NOT NULL,  -- the summed lengths of those lists
        selections INTEGER NOT NULL,
        selection_seconds REAL NOT NULL
    );
"""
