"""The records that an interview is made of, as they are stored."""
