- id: 1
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
- id: 2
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
  note: Order 1 café a "gift" parcel
- id: 3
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
- id: 4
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
  note: 'Order 3 left, then #1'
- id: 5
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
- id: 6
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
- id: 7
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
- id: 8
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
