"""The source's rules, with our rulings. A crawl and a table both play by them."""
