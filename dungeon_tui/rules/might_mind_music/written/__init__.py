"""The written rules, M1 to M19, with our rulings. A crawl and a table both play by them."""
