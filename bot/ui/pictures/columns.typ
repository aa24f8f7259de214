#import "style.typ": *
#show: picture.with(data.title)

#let is-single = data.columns.len() == 1
#let (label-width, bar-width) = if is-single { (150pt, 92pt) } else { (62pt, 34pt) }
#let longest = calc.max(1e-9, ..data.columns.map(column => column.bars.map(bar => bar.share)).flatten())

#grid(
  columns: (1fr,) * data.columns.len(),
  column-gutter: 8pt,
  ..data.columns.enumerate().map(((at, column)) => grid(
    columns: (label-width, bar-width, 1fr),
    column-gutter: 4pt,
    row-gutter: 6pt,
    align: (right + horizon, left + horizon, right + horizon),
    grid.cell(colspan: 3, align: center, fitted(if is-single { 290pt } else { 140pt }, strong(column.title))),
    ..column.bars.map(bar => (
      fitted(label-width, bar.label),
      rect(width: bar.share / longest * bar-width, height: 12pt, radius: 2pt, fill: (main, second).at(at)),
      fitted(40pt, text(size: 10pt, bar.figure)),
    )).flatten(),
  )),
)
#if data.note != "" { note(data.note) }
