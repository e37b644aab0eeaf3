"""An invented office to look around in. `story` builds it, step by step."""
