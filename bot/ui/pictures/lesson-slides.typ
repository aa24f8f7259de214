#import "lesson.typ": *
#set document(title: data.name + " · Slides")
#set page(paper: "presentation-16-9", margin: (x: 50pt, y: 36pt))
#set text(font: fonts, size: 23pt, fill: ink, hyphenate: false, ligatures: false)
#set par(spacing: 0.9em)

// The text shrinks until the slide fits.
#let slide(label, title, body) = page({
  block(below: 10pt, text(size: 14pt, fill: faint, label))
  block(below: 20pt, text(size: 34pt, weight: "bold", fill: main, title))
  layout(room => {
    let fits(size) = measure(width: room.width, text(size: size, body)).height < room.height - 76pt
    text(size: range(30, 9, step: -1).map(size => size * 1pt).find(fits), body)
  })
})
#let bars(step) = grid(
  columns: (auto, 300pt), gutter: 0.5em, align: (right + horizon, left + horizon),
  ..step.outcomes.map(each => (each.label, rect(width: each.chance * 100%, height: 0.8em, fill: main))).flatten(),
)

#slide("Prattle", data.name, if data.objectives != () [By the end, you can: #list(..data.objectives)])
#for (at, step) in data.steps.enumerate() {
  let label = "Step " + str(at + 1) + " of " + str(data.steps.len()) + " · " + step.part
  slide(label, step.title, {
    prose(step.say)
    options(step)
    if step.do != "" { par(text(size: 0.75em, fill: faint)[*Do it* runs #step.do]) }
  })
  if step.reveal != "" or step.right != "" or step.pool != "" {
    slide(label + " · the reveal", step.title, {
      if step.secret != "" { prose("> " + step.secret) } else if step.right != "" { options(step, marked: true) }
      if step.pool != "" { bars(step); par(step.expected) }
      prose(step.reveal)
    })
  }
}
