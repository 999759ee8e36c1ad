# A game with one fixed ship, which also makes a temporary file.
require "tempfile"

Tempfile.create
while (cell = gets)
  puts %w[B2 B3 B4].include?(cell.strip) ? "Hit" : "Miss"
end
