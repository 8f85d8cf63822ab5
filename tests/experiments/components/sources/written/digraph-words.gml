graph [
  directed 1
  node [
    id 0
    label "Z&#252;rich"
    pos 2
    pos 1
  ]
  node [
    id 1
    label "O'Hare"
    pos 4
    pos 1
  ]
  node [
    id 2
    label "A&#38;B"
    pos 7
    pos 7
  ]
  node [
    id 3
    label "&#26481;&#20140;"
    pos 7
    pos 6
  ]
  edge [
    source 0
    target 1
    weight 3.9516269043549754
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
    weight 0.9353503222906906
  ]
  edge [
    source 1
    target 0
    weight 6.884292733875683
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
    target 0
    weight 0.35229254104585617
  ]
  edge [
    source 2
    target 3
    weight 7.53830942488684
  ]
  edge [
    source 3
    target 3
    weight 0.11874387482488517
  ]
]
