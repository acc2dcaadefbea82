"""The spec as a view of the ledger, and one writer for each format."""
