"""An adventure's map, for any front end: what the party knows of it, and where its rooms lie."""
