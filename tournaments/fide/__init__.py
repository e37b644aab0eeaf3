"""Forwarding reports to FIDE."""
