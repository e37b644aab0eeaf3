"""Text, sheets and dates as people save them."""
