"""A dungeon at the table: where the party is, what the game master sees there, and what the room has to offer."""
