"""Preparing a fight: staged foes, the bestiary, and `danger`."""
