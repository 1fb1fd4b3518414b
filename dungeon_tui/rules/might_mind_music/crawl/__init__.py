"""Our additions, MA1 onward, which make a dungeon crawl out of the written rules."""
