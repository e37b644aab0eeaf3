"""How the audit trail words this package's entries."""
