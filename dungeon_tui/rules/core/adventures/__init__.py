"""Adventures: the model of a written one, and the checks that `check` makes of it."""
