- id: 51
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
    Held Order 0 parcel two
    lines it's; café
- id: 52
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
- id: 53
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
    Held Order 2 x: y x: y two
    lines x: y
- id: 54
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
