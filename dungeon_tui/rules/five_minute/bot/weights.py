"""The bot's tuned weights, which are no part of the rules."""

# An action that is worth taking scores about the priority of its sort, so the sorts are tried in this order.
SMOKE_PRIORITY = 600
REGENERATE_PRIORITY = 500
POTION_PRIORITY = 400
SPELL_PRIORITY = 300
FLEE_PRIORITY = 200
RELIC_PRIORITY = 150
PLAIN_PRIORITY = 100

# What these are worth, in lives.
RESERVE_POINT_VALUE = 0.2
WIPEOUT_COST = 15  # on top of the lives that it takes
SECRET_VALUE = 1.3
TOKEN_VALUE = 0.3
WORTH_A_USE = 0.1
WORTH_A_POTION_NOW = 0.6
DECISIVE_WOUNDS = 1.5  # the HP that a fallen caster must be good for, to be revived before any fighter
POINTS_PER_LIFE = 7  # of win rate
