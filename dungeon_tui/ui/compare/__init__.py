"""The side-by-side screen, and its four views."""
