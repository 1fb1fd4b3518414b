"""`python -m dungeon_tui` is the same as the `dungeon-tui` command."""

import sys

from dungeon_tui.cli import main

sys.exit(main())
