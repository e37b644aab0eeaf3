"""Who may play on which days: suspensions, and the one check that entry lists, reports and cards share."""
