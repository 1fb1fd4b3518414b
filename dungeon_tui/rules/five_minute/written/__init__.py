"""The source's rules, F1 to F14, with our rulings. A crawl and a table both play by them."""
