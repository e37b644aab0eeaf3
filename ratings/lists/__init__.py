"""Released lists as the pages, files and API select them, and the settings of a list."""
