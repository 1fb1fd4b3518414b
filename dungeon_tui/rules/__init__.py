"""The games themselves, as pure functions of frozen values: no I/O, clock or randomness."""
