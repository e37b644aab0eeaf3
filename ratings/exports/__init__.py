"""A list as a file. Start at `formats`, which loads the workbook and PDF libraries only on demand."""
