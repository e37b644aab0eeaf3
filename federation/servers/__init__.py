"""The web server, and what the processes of one office must agree on."""
