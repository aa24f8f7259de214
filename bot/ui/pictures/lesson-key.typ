#import "lesson.typ": *
#show: sheet.with("Key, for the teacher")

#let entry(name, words) = if words != "" { (strong(name), prose(words)) } else { () }
#let entries(..cells) = grid(columns: (84pt, 1fr), row-gutter: 8pt, column-gutter: 6pt, ..cells.pos().flatten())

#entries(
  entry("Time", str(data.minutes) + " minutes"),
  entry("Students can", data.objectives.join("\n", default: "")),
  entry("AI4K12 ideas", data.big_ideas),
  entry("Before", data.before),
)
#for (at, step) in data.steps.enumerate() {
  block(breakable: false, above: 16pt, {
    heading[Step #(at + 1): #step.title #h(1fr) #text(size: 9pt, weight: "regular", fill: faint)[#step.part, #step.timing]]
    entries(
      entry("Right vote", if step.right == "" { "" } else { letters.at(step.vote.position(each => each == step.right)) + ", " + step.right }),
      entry("The secret", step.secret),
      entry("Expect", step.expected),
      entry("The reveal", step.reveal),
      entry("Worksheet", step.paper_answer),
      step.notes.map(((name, note)) => entry(name, note)),
    )
  })
}
