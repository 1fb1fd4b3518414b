"""The title screen, and the records that it opens."""
