"""The terminal itself: its signals, its input and the glyphs that it can draw."""
