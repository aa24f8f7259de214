"""The glossary. docs/glossary.md is made from it."""

GLOSSARY = {
    "token": "A word or a punctuation mark. A large model's tokens are pieces of words.",
    "corpus": "The text that a model learns from.",
    "training": "Learning from a corpus. Prattle does it by counting.",
    "context": "The tokens that a model looks at to pick the next one.",
    "n-gram": "A run of n tokens. A bigram is two, and a trigram three.",
    "language model": "Anything that gives a chance to each token that could come next.",
    "sampling": "Picking the next token by a roll, so that likelier ones come up more often.",
    "seed": "A number that fixes the rolls. The same seed gives the same rolls.",
    "temperature": "A dial for the rolls. Cold favours common tokens, and hot evens the chances "
    "out.",
    "top-k": "Keeping only the k commonest choices before the roll.",
    "back-off": "Using a shorter context when the long one has never been seen.",
    "smoothing": "Sharing out a little chance to what was never seen.",
    "surprise": "How badly a model guessed a text, in bits a character. Lower is better.",
    "bias": "A slant in the corpus, which the model repeats.",
    "hallucination": "A likely-sounding statement that a model made up.",
    "neural network": "A model made of many numbers, which training nudges until it guesses well.",
    "transformer": "The kind of neural network in ChatGPT. It can use a long context.",
    "attention": "How a transformer weighs the earlier tokens when it works on a later one.",
}
