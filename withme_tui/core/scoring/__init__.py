"""The formulas: question reward, dimension uncertainty and the dependency graph."""
