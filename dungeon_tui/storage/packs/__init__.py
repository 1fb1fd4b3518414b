"""Content packs: reading them, checking them and merging them over the shipped content."""
