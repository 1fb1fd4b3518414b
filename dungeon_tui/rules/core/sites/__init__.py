"""A site is a plan with notes and no danger yet, such as a One Page Dungeon export. `stocking.py` fills it."""
