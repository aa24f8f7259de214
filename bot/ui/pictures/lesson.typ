// What a lesson's slides, worksheet and key share.
#import "style.typ": data, fonts, ink, faint, rule, main, pale

#let letters = "ABCDEF"
#let with-bold(line) = line.split("**").enumerate().map(((at, part)) => if calc.odd(at) { strong(part) } else { part }).join()
// A lesson's text has **bold** and > quotations.
#let prose(words) = for line in words.trim().split("\n").filter(line => line != "") {
  if line.starts-with("> ") {
    block(width: 100%, fill: pale.lighten(40%), inset: 0.6em, radius: 3pt, with-bold(line.slice(2)))
  } else { par(with-bold(line)) }
}
#let options(step, marked: false) = grid(
  columns: (auto, 1fr), gutter: 0.7em,
  ..step.vote.enumerate().map(((at, option)) => (
    text(fill: main, weight: "bold", letters.at(at)),
    if marked and option == step.right { strong[#option (right)] } else { option },
  )).flatten(),
)

// These margins also fit US Letter paper.
#let sheet(kind, body) = {
  set document(title: data.name + " · " + kind)
  set page(paper: "a4", margin: (x: 50pt, y: 56pt), numbering: "1")
  set text(font: fonts, size: 10.5pt, fill: ink, hyphenate: false, ligatures: false)
  set par(spacing: 0.9em)
  show heading: set text(size: 12pt, fill: main)
  text(size: 17pt, weight: "bold", data.name)
  h(1fr)
  text(fill: faint, kind)
  v(4pt)
  body
}
