id: 52
sku: AB-101
customer: null
quantity: 3
price: 177.43
placed: 2023-12-18
sent: 2023-12-18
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
note: Held Order 1 café a "gift" parcel
