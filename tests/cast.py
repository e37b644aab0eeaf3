"""The fixed cast of the tests: an office, its people and its clubs."""
