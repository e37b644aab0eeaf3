"""Many results files at once: by a command, or as a zip that the officer sorts, answers and loads."""
