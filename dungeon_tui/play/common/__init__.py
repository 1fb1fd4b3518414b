"""What crawls and tables both use: the log, typed dice and the rulebook."""
