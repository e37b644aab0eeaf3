"""Results in workbooks and in delimited or aligned text."""
