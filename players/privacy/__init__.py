"""Whose name may be shown, and knowing a withheld or erased player again."""
