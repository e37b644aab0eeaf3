"""A list as a file. `formats` is the way in; it loads the workbook and PDF libraries only on demand."""
