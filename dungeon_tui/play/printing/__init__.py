"""The game master's copy of an adventure: one HTML page to print."""
