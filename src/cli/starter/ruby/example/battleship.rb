require "set"

# A small submission, to try the adapter on.
class Board
  attr_reader :ships, :shots

  def initialize(rows, cols)
    @cells = (0...rows).to_a.product((0...cols).to_a).to_set
    @ships = {}
    @shots = Set.new
  end

  def place(name, length, row, col, is_vertical)
    ship = (0...length).to_set { |step| is_vertical ? [row + step, col] : [row, col + step] }
    is_free = @ships.values.none? { |other| other.intersect?(ship) }
    raise ArgumentError, "no room for #{name}" unless is_free && ship.subset?(@cells)

    @ships[name] = ship
  end

  def guess(row, col)
    cell = [row, col]
    return :ignored if all_sunk?
    return :invalid unless @cells.include?(cell)
    return :repeat unless @shots.add?(cell)

    ship = @ships.values.find { |cells| cells.include?(cell) }
    return :miss if ship.nil?

    ship.subset?(@shots) ? :sunk : :hit
  end

  def all_sunk?
    @ships.values.all? { |ship| ship.subset?(@shots) }
  end
end
