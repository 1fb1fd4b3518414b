"""The screens of a crawl, from building the party to the report."""
