code: C011
tier: gold
