id: 6
sku: AB-105
customer: C011
quantity: 5
price: 301.23
placed: 2024-03-05
sent: 2024-03-09
status: placed
depot: D2
city: Kraków
answer: B
A: red
B: green
C: blue
choices:
  - red
  - green
  - blue
messages:
  - role: user
    content: As the user
  - role: assistant
    content: As the assistant
note: |-
  Order 5 two
  lines x: y
