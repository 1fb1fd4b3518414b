"""A crawl in progress, as both front ends see it."""
