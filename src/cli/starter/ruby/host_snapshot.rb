module Fleetcheck
  # Copies a game's `state` as text. fleetcheck only compares two states, and text has no limit on nesting.
  class Snapshot
    def initialize
      @seen = {}.compare_by_identity
    end

    def copy(value)
      case value
      when nil, true, false, Numeric, String, Symbol, Range, Module then return value.inspect
      end
      # An object is copied only once, which also ends any cycle.
      return value.class.to_s if @seen.key?(value)

      @seen[value] = true
      "[#{parts_of(value).join(", ")}]"
    end

    private

    def parts_of(value)
      # Before Ruby 3.2, Set exists only if the game has required it.
      return value.map { |item| copy(item) }.sort if defined?(::Set) && value.is_a?(::Set)
      return value.map { |key, item| "#{copy(key)}=#{copy(item)}" }.sort if value.is_a?(Hash)

      fields = value.instance_variables.sort.map { |name| "#{name}=#{copy(value.instance_variable_get(name))}" }
      items_of(value).map { |item| copy(item) } + fields
    end

    # These kinds of object keep their contents outside their instance variables.
    def items_of(value)
      return value.to_a if value.is_a?(Array) || value.is_a?(Struct)
      return value.to_h.values if RUBY_VERSION >= "3.2" && value.is_a?(::Data)

      []
    end
  end
end
