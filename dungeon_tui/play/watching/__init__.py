"""Following a table from another process, by reading its save. Nothing here locks or writes."""
