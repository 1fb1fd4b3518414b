"""Games in progress, as every front end sees them: a crawl, a table, or the rulesets side by side."""
