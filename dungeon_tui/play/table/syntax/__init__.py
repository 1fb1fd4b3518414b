"""How things are typed on a line: words, numbers, dice, durations and paths. Nothing here knows a table."""
