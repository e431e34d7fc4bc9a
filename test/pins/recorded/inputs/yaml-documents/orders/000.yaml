id: 1
sku: AB-100
customer: C009
quantity: 6
price: 106.63
placed: 2024-03-30
sent: 2024-04-01
status: shipped
depot: D0
city: Zürich
answer: A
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
  Order 0 parcel two
  lines it's; café
