"""Making the players' view. Nothing of a table reaches the players unless this package puts it there."""
