"""The table assistant's screen."""
