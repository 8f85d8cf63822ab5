Creator "example"
Version 1
graph
[
  directed 0
  node
  [
    id 0
    name "0"
  ]
  node
  [
    id 1
    name "1"
  ]
  node
  [
    id 2
    name "2"
  ]
  node
  [
    id 3
    name "3"
  ]
  edge
  [
    source 1
    target 0
    weight 1.34373748620344
  ]
  edge
  [
    source 2
    target 0
    weight 8.03577987240407
  ]
  edge
  [
    source 3
    target 0
    weight 12
  ]
  edge
  [
    source 2
    target 1
    weight 3.2866394347854
  ]
  edge
  [
    source 3
    target 1
    weight 1
  ]
  edge
  [
    source 3
    target 2
    weight 2.04414026954556
  ]
  edge
  [
    source 3
    target 3
    weight 0.943993794944018
  ]
]
