"""A report from its upload to sending it: drafts, versions, parts and the preview."""
