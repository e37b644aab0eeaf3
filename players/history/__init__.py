"""The lists from before the opening list, as far as they give start ratings."""
