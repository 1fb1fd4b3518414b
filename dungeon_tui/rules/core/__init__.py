"""What all rulesets share: dice, the conversation, views, the map and the crawl."""
