"""Who is who: a report's lines as members, new members and guests."""
