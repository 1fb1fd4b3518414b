"""A solo crawl in progress, and what surrounds it: its menu, its report, lessons and records."""
