"""Widgets that several screens use. They draw the values that they are given, and handle no keys."""
