"""What each session saved, in keys and in time."""
