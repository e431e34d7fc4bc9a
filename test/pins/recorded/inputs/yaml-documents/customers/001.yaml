code: C010
tier: gold
