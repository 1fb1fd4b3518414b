"""What crawls and tables both use: the log, typed dice, the rulebook and the opening of saves."""
