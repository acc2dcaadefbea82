"""Reading what people write: words, sentences, cues, quantities and nouns."""
