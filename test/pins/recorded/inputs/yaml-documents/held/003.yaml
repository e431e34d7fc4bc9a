id: 54
sku: AB-103
customer: C009
quantity: 3
price: 90.33
placed: 2024-03-02
sent: 2024-03-07
status: shipped
depot: D0
city: Zürich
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
note: 'Held Order 3 left, then #1'
