"""The office itself: its settings, lists, resolutions and branding."""
