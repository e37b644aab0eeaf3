"""Tariffs, what events and memberships cost, and the statements for them. With no tariff, nothing shows."""
