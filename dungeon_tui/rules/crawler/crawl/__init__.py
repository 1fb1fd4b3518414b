"""Our additions, which stand in for a game master in a solo crawl."""
