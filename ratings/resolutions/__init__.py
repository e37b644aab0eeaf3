"""The officer's pages for a list's rules, and trying a proposal on past years."""
