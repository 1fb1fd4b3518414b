"""The table assistant: a game master types lines, and the same rules as the crawl's do the sums."""
