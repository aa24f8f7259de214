#import "style.typ": *
#show: picture.with(data.title)

#let gap = 10pt
#let width = (296pt - gap * (data.columns.len() - 1)) / data.columns.len()
#let longest = calc.max(1e-9, ..data.columns.map(column => column.bars.map(bar => bar.share)).flatten())
// The words lie on the bar, which leaves room for type that a phone can show.
#let drawn(bar, colour) = box(width: width, height: 21pt, {
  place(rect(width: bar.share / longest * 100%, height: 100%, radius: 2pt, fill: colour.lighten(65%)))
  place(bottom, rect(width: bar.share / longest * 100%, height: 2.5pt, fill: colour))
  place(left + horizon, dx: 4pt, fitted(width - 54pt, bar.label))
  place(right + horizon, dx: -3pt, fitted(44pt, strong(bar.figure)))
})
#set text(size: 14pt)
#grid(
  columns: (width,) * data.columns.len(),
  column-gutter: gap,
  ..data.columns.enumerate().map(((at, column)) => stack(
    spacing: 3pt,
    pad(bottom: 4pt, fitted(width, strong(column.title))),
    ..column.bars.map(bar => drawn(bar, (main, second).at(at))),
  )),
)
#if data.note != "" { note(data.note) }
