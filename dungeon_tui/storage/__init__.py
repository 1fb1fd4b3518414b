"""Files: the shipped content and the player's saves."""
