"""Adventures: finding, reading and writing their files."""
