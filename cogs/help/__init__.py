"""/help: the commands, a tour and a glossary."""
