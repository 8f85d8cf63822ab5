graph [
  directed 1
  multigraph 1
  node [
    id 0
    label "(0, 0)"
    pos 3
    pos 8
  ]
  node [
    id 1
    label "(0, 1)"
    pos 2
    pos 5
  ]
  node [
    id 2
    label "(1, 'a b')"
    pos 7
    pos 1
  ]
  node [
    id 3
    label "(1, (2, 3))"
    pos 0
    pos 7
  ]
  edge [
    source 0
    target 1
    key 0
    weight 2.408250727519268
  ]
  edge [
    source 0
    target 1
    key 1
    weight 7.54450691634206
  ]
  edge [
    source 0
    target 3
    key 0
    weight 12
    name "it's {a}, &#34;b&#34;: 1"
    toll NAN
  ]
  edge [
    source 1
    target 2
    key 0
    weight 2.185545553315598
  ]
  edge [
    source 1
    target 0
    key 0
    weight 4.339543557424081
  ]
  edge [
    source 1
    target 3
    key 0
    data [
      weight 7
    ]
  ]
  edge [
    source 2
    target 0
    key 0
    weight 8.96123903604312
  ]
  edge [
    source 2
    target 3
    key 0
    weight 4.2853452169497865
  ]
  edge [
    source 3
    target 3
    key 0
    weight 5.787706450843041
  ]
]
