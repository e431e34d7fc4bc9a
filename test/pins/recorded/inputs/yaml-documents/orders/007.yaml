id: 8
sku: AB-107
customer: C010
quantity: 5
price: 297.43
placed: 2024-01-07
sent: 2024-01-07
status: placed
depot: D1
city: São Paulo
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
note: 'Order 7 x: y café #1'
