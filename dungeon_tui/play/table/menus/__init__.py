"""The table without syntax: menus whose every entry stands for a line."""
