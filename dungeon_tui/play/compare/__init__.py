"""The rulesets side by side."""
