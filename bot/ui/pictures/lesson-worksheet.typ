#import "lesson.typ": *
#show: sheet.with("Worksheet")

Name: #box(width: 1fr, line(length: 100%, stroke: 0.5pt))
#for (at, step) in data.steps.enumerate().filter(((_, step)) => step.paper != "") {
  block(breakable: false, above: 16pt, {
    heading("Step " + str(at + 1) + ": " + step.title)
    prose(step.paper)
    if step.real_dice {
      text(size: 9pt, fill: faint)[No dice? Shut your eyes, and point at a roll.]
      table(columns: (1fr,) * 20, inset: 3.5pt, align: center, stroke: 0.4pt + rule, ..data.rolls.map(roll => text(size: 9pt, roll)))
    }
    for _ in range(if step.words > 30 { 7 } else { 3 }) { block(above: 21pt, line(length: 100%, stroke: 0.5pt + luma(170))) }
  })
}
