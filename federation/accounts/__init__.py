"""Signing in, passwords, two-step sign-in and throttling."""
