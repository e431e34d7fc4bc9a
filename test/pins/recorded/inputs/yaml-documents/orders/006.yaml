id: 7
sku: AB-106
customer: C012
quantity: 7
price: 226.33
placed: 2024-02-11
sent: 2024-02-14
status: shipped
depot: D0
city: Zürich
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
note: 'Order 6 a "gift" #1 café'
