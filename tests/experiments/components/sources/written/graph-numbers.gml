graph [
  node [
    id 0
    label "0"
    pos 6
    pos 6
  ]
  node [
    id 1
    label "1"
    pos 0
    pos 4
  ]
  node [
    id 2
    label "2"
    pos 8
    pos 7
  ]
  node [
    id 3
    label "3"
    pos 6
    pos 4
  ]
  edge [
    source 0
    target 1
    weight 1.3437374862034421
  ]
  edge [
    source 0
    target 2
    weight 8.035779872404074
  ]
  edge [
    source 0
    target 3
    weight 12
    name "it's {a}, &#34;b&#34;: 1"
    toll NAN
  ]
  edge [
    source 1
    target 2
    weight 3.286639434785396
  ]
  edge [
    source 1
    target 3
    data [
      weight 7
    ]
  ]
  edge [
    source 2
    target 3
    weight 2.0441402695455624
  ]
  edge [
    source 3
    target 3
    weight 0.9439937949440178
  ]
]
