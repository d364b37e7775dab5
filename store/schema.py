"""The profile's tables, as versioned migrations. A released step is never edited."""

from sqlite_utils import Database, Migrations

migrations = Migrations("profile")

_CREATE_SESSIONS = """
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


@migrations()
def create_profile(db: Database) -> None:
    db.executescript("""
        -- One row. `revision` rises with every change to what was learnt or allowed.
        CREATE TABLE profile (
            salt BLOB NOT NULL,
            revision INTEGER NOT NULL,
            needs_scrub INTEGER NOT NULL  -- 1 while forgotten text may linger in the file
        );
        INSERT INTO profile VALUES (randomblob(16), 0, 0);

        -- The truth: what was written, and where it came from. The topic '' means none.
        CREATE TABLE sources (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL CHECK (kind IN ('document', 'message')),
            name TEXT NOT NULL,
            topic TEXT NOT NULL DEFAULT '',
            learnt_at TEXT NOT NULL,
            word_count INTEGER NOT NULL DEFAULT 0,
            version INTEGER NOT NULL DEFAULT 0,  -- rises whenever it is learnt again
            fingerprint TEXT NOT NULL DEFAULT ''  -- of the file, if all of it was learnt
        );
        CREATE UNIQUE INDEX documents_by_name ON sources(name) WHERE kind = 'document';
        CREATE TABLE sentences (
            id INTEGER PRIMARY KEY,
            source_id INTEGER NOT NULL REFERENCES sources(id),
            text TEXT NOT NULL,
            tag_codes BLOB NOT NULL,  -- one byte a token
            initials TEXT NOT NULL  -- '' if it is not offered by its initials
        );
        CREATE INDEX sentences_by_source ON sentences(source_id);
        CREATE INDEX sentences_by_initials ON sentences(initials);
        CREATE VIRTUAL TABLE sentences_fts USING fts5(text, content=sentences, content_rowid=id);

        -- Counts, all derived from the sentences.
        CREATE TABLE words (
            form TEXT NOT NULL,  -- as cased
            topic TEXT NOT NULL,
            count INTEGER NOT NULL,
            opening_count INTEGER NOT NULL,  -- of `count`, how many opened a sentence
            PRIMARY KEY (form, topic)
        ) WITHOUT ROWID;
        -- Each token is counted after its last 1, 2 and 3 tokens, lower-cased and joined by
        -- spaces. Three-token rows keep up to two more in `earlier`, so they serve 4 and 5 too.
        CREATE TABLE phrase_mappings (
            context TEXT NOT NULL,
            next TEXT NOT NULL,  -- as cased
            earlier TEXT NOT NULL,
            topic TEXT NOT NULL,
            count INTEGER NOT NULL,
            PRIMARY KEY (context, next, earlier, topic)
        ) WITHOUT ROWID;
        -- Three tokens that were written more than once, by their first letters.
        CREATE INDEX phrases_by_initials ON phrase_mappings (
            substr(context, 1, 1) || substr(context, instr(context, ' ') + 1, 1)
                || lower(substr(next, 1, 1)),
            count
        ) WHERE count > 1 AND length(context) - length(replace(context, ' ', '')) = 1;
        CREATE TABLE tag_codes (code INTEGER PRIMARY KEY, tag TEXT NOT NULL, meaning TEXT NOT NULL);
        CREATE TABLE word_tags (
            word TEXT NOT NULL,  -- lower-cased
            tag_code INTEGER NOT NULL,
            count INTEGER NOT NULL,
            PRIMARY KEY (word, tag_code)
        ) WITHOUT ROWID;
        -- Each tag after its last two tags; code 0 pads the start of a sentence.
        CREATE TABLE tag_mappings (
            second_last INTEGER NOT NULL,
            last INTEGER NOT NULL,
            next INTEGER NOT NULL,
            count INTEGER NOT NULL,
            PRIMARY KEY (second_last, last, next)
        ) WITHOUT ROWID;

        -- The writer's choices.
        CREATE TABLE taken (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            source_id INTEGER NOT NULL REFERENCES sources(id),
            context TEXT NOT NULL,  -- the last two tokens, as in phrase_mappings
            suggestion TEXT NOT NULL,
            slips TEXT NOT NULL,  -- JSON list: the spelling errors that taking it mended
            credit TEXT NOT NULL,  -- JSON object: how far each predictor beat its weight
            settled INTEGER NOT NULL DEFAULT 0  -- 1 once the text that it went into is learnt
        );
        CREATE INDEX taken_by_source ON taken(source_id);
        CREATE TABLE reviewed_words (
            form TEXT PRIMARY KEY,  -- approved, retyped or added by the writer
            tag_code INTEGER
        );
        CREATE TABLE blocked_words (salted_hash BLOB PRIMARY KEY) WITHOUT ROWID;
        CREATE TABLE shortcuts (abbreviation TEXT PRIMARY KEY, text TEXT NOT NULL);
    """)
    db.executescript(_CREATE_SESSIONS)


@migrations()
def hold_secrets(db: Database) -> None:
    db.executescript("""
        -- One row once the sentences have been searched for secrets. Until then none is offered.
        CREATE TABLE screened (done INTEGER PRIMARY KEY);
        INSERT INTO screened SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM sources);

        -- What that search found. It is in no count and is never offered.
        CREATE TABLE held_secrets (
            source_id INTEGER NOT NULL,
            text TEXT NOT NULL,
            is_sentence INTEGER NOT NULL,  -- 0 for the words of a taken suggestion
            kept INTEGER NOT NULL DEFAULT 0  -- 1 once the writer has chosen not to erase it
        );
        CREATE INDEX held_secrets_by_source ON held_secrets(source_id);
        CREATE TRIGGER held_secrets_go_with_source AFTER DELETE ON sources BEGIN
            DELETE FROM held_secrets WHERE source_id = old.id;
        END;
        CREATE TRIGGER held_secrets_follow_source AFTER UPDATE OF id ON sources BEGIN
            UPDATE held_secrets SET source_id = new.id WHERE source_id = old.id;
        END;
    """)


@migrations()
def sort_phrases_into_categories(db: Database) -> None:
    db.executescript("""
        ALTER TABLE shortcuts RENAME TO old_shortcuts;
        CREATE TABLE shortcuts (
            id INTEGER PRIMARY KEY,  -- the order in a category
            abbreviation TEXT NOT NULL DEFAULT '',  -- '' for none
            text TEXT NOT NULL,
            category TEXT NOT NULL DEFAULT ''  -- '' for none
        );
        CREATE UNIQUE INDEX shortcut_letters ON shortcuts(abbreviation) WHERE abbreviation != '';
        INSERT INTO shortcuts (abbreviation, text) SELECT abbreviation, text FROM old_shortcuts;
        DROP TABLE old_shortcuts;

        -- The bundled phrases that the writer has deleted.
        CREATE TABLE removed_starters (text TEXT PRIMARY KEY);
    """)
