"""What the officer and the board decide: approval, exceptions, refusals and appeals."""
