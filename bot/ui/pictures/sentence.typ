#import "style.typ": *
#show: picture.with("The chance of each word")

#let (full-width, gap) = (296pt, 3pt)

#let word-box(word) = {
  // The middle shades are skipped, since neither black nor white reads well on them.
  let is-dark = word.shade > 0.5
  let depth = if is-dark { 0.45 + 0.5 * word.shade } else { 0.7 * word.shade }
  set text(fill: if is-dark { white } else { ink })
  box(
    inset: (x: 4pt, y: 5pt),
    radius: 3pt,
    fill: color.mix((rgb("#35205c"), depth), (white, 1 - depth), space: rgb),
    stroke: if word.forced { (paint: ink, thickness: 0.8pt, dash: "dashed") } else { 0.5pt + rule },
    stack(
      spacing: 5pt,
      align(center, box(height: 13pt, text(size: 16pt, weight: "bold", word.label))),
      align(center, text(size: 13pt, word.figure)),
    ),
  )
}

// Words go on a line until it is full. Neighbours from one stretch make a run, with one underline.
#let lines-of-runs() = {
  let (lines, used) = (((),), 0pt)
  for word in data.words {
    let width = measure(word-box(word)).width
    if used > 0pt and used + width > full-width {
      lines.push(())
      used = 0pt
    }
    used += width + gap
    let runs = lines.last()
    if runs != () and runs.last().last().stretch == word.stretch {
      lines.last().last().push(word)
    } else {
      lines.last().push((word,))
    }
  }
  lines
}

#let drawn(run) = {
  let words = stack(dir: ltr, spacing: gap, ..run.map(word-box))
  let stretch = run.first().stretch
  if stretch == none { return words }
  let width = measure(words).width
  let title = text(size: 13pt, weight: "bold", fill: second, data.titles.at(stretch))
  // A run that is too narrow for the name goes on, with it, on the line before or after.
  let has-room = measure(title).width <= 1.25 * width or data.words.filter(word => word.stretch == stretch).len() <= 2 * run.len()
  box(width: width, stack(
    spacing: 3pt,
    words,
    rect(width: width, height: 2pt, fill: second),
    if has-room { fitted(width, title) },
  ))
}

#context for line in lines-of-runs() {
  block(spacing: 7pt, stack(dir: ltr, spacing: gap, ..line.map(run => align(top, drawn(run)))))
}
#v(4pt)
#text(size: 12pt, fill: faint, data.notes.join(" "))
