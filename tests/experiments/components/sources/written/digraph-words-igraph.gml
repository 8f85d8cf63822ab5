Creator "example"
Version 1
graph
[
  directed 1
  node
  [
    id 0
    name "Zürich"
  ]
  node
  [
    id 1
    name "O'Hare"
  ]
  node
  [
    id 2
    name "東京"
  ]
  node
  [
    id 3
    name "A&amp;B"
  ]
  edge
  [
    source 0
    target 1
    weight 3.95162690435498
  ]
  edge
  [
    source 0
    target 2
    weight 12
  ]
  edge
  [
    source 1
    target 3
    weight 0.935350322290691
  ]
  edge
  [
    source 1
    target 0
    weight 6.88429273387568
  ]
  edge
  [
    source 1
    target 2
    weight 1
  ]
  edge
  [
    source 3
    target 0
    weight 0.352292541045856
  ]
  edge
  [
    source 3
    target 2
    weight 7.53830942488684
  ]
  edge
  [
    source 2
    target 2
    weight 0.118743874824885
  ]
]
