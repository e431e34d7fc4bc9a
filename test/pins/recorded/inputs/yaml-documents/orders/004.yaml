id: 5
sku: AB-104
customer: C010
quantity: 6
price: 272.53
placed: 2023-12-18
sent: 2023-12-23
status: placed
depot: D1
city: São Paulo
answer: C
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
  Order 4 a "gift" two
  lines #1
