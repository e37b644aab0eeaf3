"""Running an office: what is due, reminders, the built-in server, and restoring."""
