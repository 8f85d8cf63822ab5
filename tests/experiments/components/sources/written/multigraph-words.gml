graph [
  multigraph 1
  node [
    id 0
    label "Z&#252;rich"
    pos 0
    pos 1
  ]
  node [
    id 1
    label "O'Hare"
    pos 1
    pos 5
  ]
  node [
    id 2
    label "A&#38;B"
    pos 2
    pos 4
  ]
  node [
    id 3
    label "&#26481;&#20140;"
    pos 4
    pos 3
  ]
  edge [
    source 0
    target 1
    key 0
    weight 5.500535429403457
  ]
  edge [
    source 0
    target 1
    key 1
    weight 3.6024331998278054
  ]
  edge [
    source 0
    target 1
    key 2
    weight 6.534807523013446
  ]
  edge [
    source 0
    target 2
    key 0
    weight 1.5096075452677697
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
    weight 5.272715752296827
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
    target 3
    key 0
    weight 3.9329597985922913
  ]
  edge [
    source 3
    target 3
    key 0
    weight 8.95389411025271
  ]
]
