"""The words that can start a line, by topic. Each has its help, its meaning and its completions in one place."""
