"""The full-screen game. It draws views and posts answers, and holds no rules."""
