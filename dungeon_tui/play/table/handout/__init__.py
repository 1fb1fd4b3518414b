"""What the players hold: their sheets, with the sums done, and a card of the rules."""
