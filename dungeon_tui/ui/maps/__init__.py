"""Drawing an adventure's map. None of this is loaded for a generated dungeon until its whole map is asked for."""
