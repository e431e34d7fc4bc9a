id: 3
sku: AB-102
customer: C009
quantity: 4
price: 4.73
placed: 2024-03-19
sent: 2024-03-21
status: returned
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
  Order 2 x: y x: y two
  lines x: y
