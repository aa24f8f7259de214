#import "style.typ": *
#show: picture.with(data.title)

#set text(size: 13pt)
#let (headings, ..rows) = data.rows
#let width = 250pt / (headings.len() - 1)
#table(
  columns: (width,) * (headings.len() - 1) + (1fr,),
  align: (x, y) => if x == headings.len() - 1 { right } else { left },
  inset: (x: 3pt, y: 4pt),
  stroke: none,
  fill: (x, y) => if calc.odd(y) { pale.lighten(40%) },
  ..headings.map(note),
  ..rows.map(((..words, count)) => (..words.map(word => fitted(width - 6pt, word)), fitted(40pt, count))).flatten(),
)
