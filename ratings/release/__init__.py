"""The monthly run: its inputs, the draft, the release, the replay and `verify`."""
