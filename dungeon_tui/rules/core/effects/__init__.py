"""Effects as data: when a moment comes, if some conditions hold, then some outcomes follow."""
