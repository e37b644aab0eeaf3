"""The seeding list: who may play in an event, in the order of the ratings that will count."""
