"""The players' screen, drawn from their view alone."""
