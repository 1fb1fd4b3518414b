import sys

from dungeon_tui.cli import main

sys.exit(main())
