"""Files: the shipped content, packs, and the player's own."""
