"""Everything kept in SQLite: each user's profile and the bundled English model."""
