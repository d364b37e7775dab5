"""Text rules shared by building, learning and typing."""
