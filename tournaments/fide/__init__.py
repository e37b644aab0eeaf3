"""The office's duties toward FIDE: registering events, ids, forwarding reports, checking what comes back."""
