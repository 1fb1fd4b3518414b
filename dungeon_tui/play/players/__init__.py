"""The players' view of a table, and what is made from it alone. Nothing here can reach a table or its save."""
