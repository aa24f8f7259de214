#import "style.typ": data, fonts, fitted

// These margins also fit US Letter paper.
#set page(paper: "a4", margin: (x: 36pt, y: 56pt), numbering: "1")
#set text(font: fonts, size: 12pt, hyphenate: false, ligatures: false)
#set document(title: "A language model that runs on dice")
#let is-trigram = data.model == "trigram"

= A language model that runs on dice
#v(8pt)
This is a whole #data.model model. It was made by counting which words follow which. #data.note

You need a pencil and ten-sided dice marked 0 to 9. One die will do, rolled more than once.

== How to write a sentence
+ Find *‹start›*, at the top of the next page.
+ If it says _always_, there is no need to roll. Otherwise roll two dice, and read them as 00
  to 99: a 0 and then a 7 make 07. If its ranges have more digits, roll a die for each.
+ Write down the word whose range holds your number.
+ #if is-trigram [
    Look up the *last two* things that you have. After the first word, those are ‹start› and that word.
  ] else [
    Look up the *last* thing that you wrote.
  ]
  Punctuation counts as a word. The ‹start› entries come first, then punctuation and numbers, and
  then words in alphabetical order.
+ Go back to step 2. Stop at #data.endings.join(", ", last: " or "). A ‹stop› is a full stop.

== An example
Suppose that an entry says: *00–69* tea, *70–99* cake. You roll 83, so you write “cake”.
Seven rolls in ten give “tea”, because the text had “tea” there seven times in ten.

== Things to try
- Write three sentences. Is any of them in the original text?
- Never roll, and always take the widest range. That is a _cold_ model. What happens?
- How many of your words were _always_? What does that say about the size of the text?

#set text(size: 8pt)
// Measuring is slow, so only text that might be too wide is fitted.
#let cell(width, words) = if words.len() * 7pt > width { fitted(width, words) } else { words }
#let column(rows) = grid(
  columns: (70pt, 46pt, 52pt),
  rows: 12.4pt,
  align: horizon,
  stroke: (x, y) => if rows.at(y).opens { (top: 0.3pt + luma(170)) },
  ..rows.enumerate().map(((line, row)) => (
    if row.opens { text(weight: "bold", cell(67pt, row.label)) } else if line == 0 { emph(cell(67pt, row.label + " …")) } else { "" },
    cell(44pt, row.roll),
    cell(52pt, row.word),
  )).flatten()
)

#for columns in data.pages {
  pagebreak()
  grid(columns: (168pt,) * 3, column-gutter: 9pt, ..columns.map(column))
}
