// What every picture shares. `data` arrives as JSON, so its strings are only ever text.
#let data = json(bytes(sys.inputs.data))

#let ink = rgb("#25212e")
#let faint = rgb("#6a6478")
#let rule = rgb("#dcd7e5")
#let main = rgb("#7452ad")
#let pale = rgb("#e6dcf6")
#let second = rgb("#c25e00")

#let fonts = (
  "Noto Sans", "Segoe UI", "Helvetica Neue", "Libertinus Serif",
  "Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji",
  "Noto Sans Arabic", "Noto Sans Devanagari", "Noto Sans CJK SC",
)

#let note(body) = text(size: 11pt, fill: faint, body)

// About as wide as a phone shows it.
#let picture(title, body) = {
  set page(width: 320pt, height: auto, margin: 12pt, fill: white)
  set text(font: fonts, size: 11pt, fill: ink, hyphenate: false)
  set par(justify: false, spacing: 8pt)
  text(size: 15pt, weight: "bold", title)
  v(4pt)
  body
  if sys.inputs.missing != "" { block(note[A ? stands for a letter that the bot has no font for.]) }
}

// One line of a user's text, shrunk if it would be wider than its place.
#let fitted(width, body) = context {
  let size = measure(box(body))
  let line = box(width: size.width + 0.1pt, body)
  if size.width > width { box(scale(width / size.width * 100%, reflow: true, line)) } else { line }
}

