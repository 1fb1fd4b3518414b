"""The player's own files: saves, parties, favourites, records and settings."""
