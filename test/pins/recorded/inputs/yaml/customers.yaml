- code: C001
  tier: gold
- code: C002
  tier: gold
- code: C003
  tier: gold
- code: C004
  tier: gold
- code: C005
  tier: gold
- code: C006
  tier: gold
- code: C007
  tier: gold
- code: C008
  tier: gold
- code: C009
  tier: gold
- code: C010
  tier: gold
- code: C011
  tier: gold
- code: C012
  tier: gold
