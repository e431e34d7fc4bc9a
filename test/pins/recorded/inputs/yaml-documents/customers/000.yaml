code: C009
tier: gold
