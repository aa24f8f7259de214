#import "style.typ": *
#show: picture.with(data.title)

#let longest = calc.max(..data.bars.filter(bar => not bar.rest).map(bar => calc.max(bar.chance, bar.before)))
#let length(chance) = chance / longest * 66pt
#set text(size: 13pt)
#let is-changed = data.bars.any(bar => calc.abs(bar.chance - bar.before) > 1e-9)

#grid(
  columns: (70pt, 66pt, 1fr, 44pt, 48pt),
  column-gutter: 6pt,
  row-gutter: 6pt,
  align: (right + horizon, left + horizon, right + horizon, right + horizon, right + horizon),
  ..("next", "", "chance", "count", "dice").map(note),
  ..data.bars.map(bar => (
    fitted(70pt, if bar.rest { note(bar.label) } else { strong(bar.label) }),
    box(width: 66pt, height: 14pt, if not bar.rest {
      place(rect(width: length(bar.chance), height: 14pt, radius: 2pt, fill: main))
      if is-changed { place(dx: length(bar.before) - 1pt, dy: -1pt, rect(width: 2pt, height: 16pt, fill: second)) }
    }),
    fitted(40pt, bar.percent),
    fitted(42pt, "×" + bar.count),
    grid.cell(stroke: (left: 0.8pt + faint), if bar.dice == "" { note("–") } else { bar.dice }),
  )).flatten()
)
#if is-changed { note[The thin marks show the chances before that change.] }
