"""What all rulesets share: the contract, steps and dice, views, the dungeon and the crawl."""
