"""Rollable tables. A crawl has no use for them, so only a table, `check` and a printed adventure read them."""
