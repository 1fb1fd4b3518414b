"""Line mode: the same views as appended text."""
