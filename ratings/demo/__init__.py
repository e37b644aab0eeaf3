"""An invented office to look around in. Its story is told, part by part, in `story`."""
