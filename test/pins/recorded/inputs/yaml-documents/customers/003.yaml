code: C012
tier: gold
