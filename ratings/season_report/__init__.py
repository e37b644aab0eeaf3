"""The report for the annual meeting: a span of months, beside the span before it."""
