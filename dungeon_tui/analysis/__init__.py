"""Questions about a game that are answered by running its rules."""
