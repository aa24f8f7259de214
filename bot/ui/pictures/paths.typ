#import "style.typ": *
#show: picture.with(data.title)

#set text(size: 13pt)
#for step in data.steps {
  block(above: 10pt, below: 4pt, text(size: 12pt, weight: "bold", fill: faint, step.title))
  grid(
    columns: (12pt, 1fr, auto),
    inset: 3pt,
    fill: (_, row) => if step.paths.at(row).state == "best" { pale },
    ..step.paths.map(path => (
      (best: "★", kept: "", pruned: "×").at(path.state),
      if path.state == "pruned" { text(fill: faint, strike(path.text)) } else { path.text },
      align(right, path.chance),
    )).flatten(),
  )
}

#note[★ leads to the winner. × was dropped. Each chance is for the whole path so far.]
